// What `process` says of this build. Tools read it to learn which Node they have.
"use strict";

exports.versions = {
  node: require("process").version.slice(1),
  ...require("native:versions"),
  modules: "137",
  napi: "10",
  unicode: "17.0",
  v8: "13.6.233.17-typescope",
};

exports.release = { name: "node", lts: "Krypton" };

exports.features = {
  inspector: true,
  debug: false,
  uv: true,
  ipv6: true,
  tls_alpn: true,
  tls_sni: true,
  tls_ocsp: true,
  tls: true,
  openssl_is_boringssl: false,
  cached_builtins: false,
  require_module: require("internal/modules/packages").requiresModules(),
  quic: false,
  typescript: require("internal/flags").hasFlag("--experimental-transform-types") ? "transform" : "strip",
};

exports.config = Object.freeze({
  target_defaults: Object.freeze({ default_configuration: "Release" }),
  variables: Object.freeze({
    asan: 0,
    host_arch: require("process").arch,
    target_arch: require("process").arch,
    napi_build_version: "10",
    node_module_version: 137,
    node_shared_openssl: true,
    v8_enable_i18n_support: 1,
  }),
});
