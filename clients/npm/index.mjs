export { connect, ProtocolError } from "./session.mjs";
export { findFunction, findSite, readProfile } from "./profile.mjs";
