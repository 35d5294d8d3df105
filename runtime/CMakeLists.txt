file(GLOB base_sources CONFIGURE_DEPENDS base/*.c base/*.cc)
add_library(typescope_base STATIC ${base_sources})
target_link_libraries(typescope_base PUBLIC libdouble-conversion.a libicuuc.a libicudata.a m)

set(unicode_tables ${PROJECT_BINARY_DIR}/generated/unicode_tables.inc)
set(unicode_generator ${PROJECT_SOURCE_DIR}/scripts/generate-unicode-tables.mjs)
add_custom_command(OUTPUT ${unicode_tables}
                   COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/generated
                   COMMAND node ${unicode_generator} ${unicode_tables}
                   DEPENDS ${unicode_generator})
target_sources(typescope_base PRIVATE ${unicode_tables})

# Debian ships llhttp as C sources.
file(GLOB llhttp_sources /usr/share/llhttp/*.c)
add_library(typescope_llhttp OBJECT ${llhttp_sources})
target_include_directories(typescope_llhttp SYSTEM PUBLIC /usr/share/include/llhttp)
target_compile_options(typescope_llhttp PRIVATE -w -DLLHTTP_STRICT_MODE=1)

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS *.c *.cc)
list(REMOVE_ITEM runtime_sources ${base_sources})
add_library(typescope_runtime STATIC ${runtime_sources})
target_include_directories(typescope_runtime SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/node_modules/node-api-headers/include)
target_link_libraries(typescope_runtime PRIVATE typescope_llhttp)
target_link_libraries(
  typescope_runtime
  PUBLIC libicui18n.a libicuuc.a libicudata.a typescope_base libuv_a.a libz.a
         libbrotlienc.a libbrotlidec.a libbrotlicommon.a libzstd.a libnghttp2.a libcares.a libsqlite3.a libwabt.a
         gmp ssl crypto Threads::Threads ${CMAKE_DL_LIBS})

# These need wabt's private members: see node/bindings/webassembly/store.h.
file(GLOB wabt_users node/bindings/webassembly/*.cc)
set_source_files_properties(${wabt_users} PROPERTIES COMPILE_OPTIONS "-std=gnu++17;-fno-access-control;-fno-rtti;-O2")

file(GLOB_RECURSE node_library CONFIGURE_DEPENDS node/lib/*.js)
embed_files(typescope_runtime node_library ${CMAKE_CURRENT_SOURCE_DIR}/node/lib ${node_library})

# bundle_package(NAME ENTRY [REQUEST=MODULE]...)
#
# An npm package that the library uses, as one file: require("internal/packages/NAME").
set(packages_base ${CMAKE_CURRENT_BINARY_DIR}/node_packages)
set(bundler ${PROJECT_SOURCE_DIR}/scripts/bundle-package.mjs)
macro(bundle_package name entry)
  set(bundle ${packages_base}/internal/packages/${name}.js)
  add_custom_command(OUTPUT ${bundle} COMMAND node ${bundler} ${entry} ${bundle} ${ARGN}
                     DEPENDS ${bundler} ${PROJECT_SOURCE_DIR}/package-lock.json VERBATIM)
  list(APPEND bundles ${bundle})
endmacro()

bundle_package(cjs-module-lexer ./node_modules/cjs-module-lexer/lexer.js)
bundle_package(glob glob/raw minimatch=internal/packages/minimatch)
bundle_package(minimatch minimatch)
bundle_package(sonic-boom sonic-boom)
bundle_package(urlpattern-polyfill urlpattern-polyfill/urlpattern)
bundle_package(punycode punycode/punycode.js)
bundle_package(sourcemap-codec @jridgewell/sourcemap-codec)
bundle_package(tr46 tr46 punycode=internal/packages/punycode)
bundle_package(undici undici/index-fetch.js global.WebAssembly=internal/http/undici_parser
               llhttp-wasm.js=internal/http/undici_parser llhttp_simd-wasm.js=internal/http/undici_parser)
bundle_package(web-streams-polyfill web-streams-polyfill global.TypeError=internal/web/stream_errors
               global.RangeError=internal/web/stream_errors global.AbortController=internal/web/abort
               global.queueMicrotask=internal/ticks)
bundle_package(whatwg-url whatwg-url/lib/url-state-machine.js tr46=internal/web/idna)

# Each file of readable-stream is a module of its own, so that a program loads only the parts that it uses.
set(stream_parts add-abort-signal compose destroy duplex duplexify end-of-stream from legacy operators passthrough
                 pipeline readable state transform utils writable)
list(TRANSFORM stream_parts REPLACE ".+" "streams/\\0=internal/packages/readable-stream/\\0" OUTPUT_VARIABLE stream_links)
list(PREPEND stream_links streams/end-of-stream=internal/stream/finished
     ours/primordials=internal/packages/readable-stream/primordials
     ours/errors=internal/stream/errors ours/util=internal/stream/support validators=internal/validate
     shims/process=process abort-controller=internal/web/abort)
bundle_package(readable-stream/primordials readable-stream/lib/ours/primordials.js)
foreach(part ${stream_parts})
  bundle_package(readable-stream/${part} readable-stream/lib/internal/streams/${part}.js ${stream_links})
endforeach()

embed_files(typescope_runtime node_packages ${packages_base} ${bundles})
