// Finds what there is to show: the profile inside an exported page, a running program, or the server's saved profile.
import { layOut } from "./layout";
import { Session, findTarget } from "./live/session";
import { typingsFromExport, typingsFromServer } from "./live/typings";
import { Page } from "./page";
import { followLinks } from "./route";
import { acceptDrops } from "./snapshots";
import { followTheme } from "./theme";
import { attempt } from "./ui/controls";
import { Workspace } from "./workspace";

async function connect(workspace: Workspace): Promise<Session | undefined> {
  const embedded = document.getElementById("profile");
  const target = embedded ? undefined : await findTarget();
  if (target) {
    const session = new Session(workspace, target);
    workspace.show(session.snapshot);
    return session;
  }
  const file = embedded?.textContent ?? (await (await fetch("profile.json")).arrayBuffer());
  embedded?.remove();
  const snapshot = await workspace.read("Saved profile", file);
  snapshot.typings = embedded ? typingsFromExport : typingsFromServer;
  workspace.show(snapshot);
  return undefined;
}

followTheme();
const workspace = new Workspace();
let session: Session | undefined;
await attempt(async () => (session = await connect(workspace)), "The profile cannot be opened: ");
const page = new Page(workspace, session);
layOut(page);
followLinks();
acceptDrops(page);
void session?.stayConnected();
