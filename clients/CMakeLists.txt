# Of the runtime, the typings use only the parser and the types.
file(GLOB_RECURSE typings_sources CONFIGURE_DEPENDS typings/*.c)
add_library(typescope_typings STATIC ${typings_sources})
target_link_libraries(typescope_typings PUBLIC typescope_document)

file(GLOB_RECURSE cli_sources CONFIGURE_DEPENDS cli/*.c)
add_executable(typescope ${cli_sources})
target_link_libraries(typescope typescope_server typescope_typings)

# Only native addons call Node-API and most of libuv, so the linker must be told to keep and export both.
set(addon_exports ${PROJECT_SOURCE_DIR}/runtime/node/napi/exports.list)
target_sources(typescope PRIVATE "$<FILTER:$<TARGET_OBJECTS:typescope_runtime>,INCLUDE,/node/napi/>")
target_link_options(typescope PRIVATE LINKER:--dynamic-list=${addon_exports}
                    LINKER:--whole-archive,-l:libuv_a.a,--no-whole-archive)
set_property(TARGET typescope APPEND PROPERTY LINK_DEPENDS ${addon_exports})

file(GLOB_RECURSE web_sources CONFIGURE_DEPENDS web/*)
set(web_folder ${CMAKE_CURRENT_BINARY_DIR}/web)
set(web_bundle index.html page.css page.js standalone.html)
list(TRANSFORM web_bundle PREPEND ${web_folder}/)
add_custom_command(
  OUTPUT ${web_bundle}
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/web/build.mjs ${web_folder}
  DEPENDS ${web_sources} ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling the page"
  VERBATIM)
add_library(typescope_web STATIC)
embed_files(typescope_web web_files ${web_folder} ${web_bundle})

file(GLOB repair_sources CONFIGURE_DEPENDS cli/migrate/repair/*)
set(repair_folder ${CMAKE_CURRENT_BINARY_DIR}/repair)
set(repair_bundle ${repair_folder}/repair.cjs ${repair_folder}/typescript.json.br)
add_custom_command(
  OUTPUT ${repair_bundle}
  COMMAND node ${CMAKE_CURRENT_SOURCE_DIR}/cli/migrate/repair/build.mjs ${repair_folder}
  DEPENDS ${repair_sources} ${PROJECT_SOURCE_DIR}/package-lock.json
  COMMENT "Bundling migrate's type check"
  VERBATIM)
embed_files(typescope repair_files ${repair_folder} ${repair_bundle})
