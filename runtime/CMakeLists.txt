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

file(GLOB_RECURSE runtime_sources CONFIGURE_DEPENDS *.c)
list(REMOVE_ITEM runtime_sources ${base_sources})
add_library(typescope_runtime STATIC ${runtime_sources})
target_link_libraries(typescope_runtime PUBLIC libicui18n.a libicuuc.a libicudata.a typescope_base libuv_a.a libhttp_parser.a libz.a gmp crypto
                                               Threads::Threads ${CMAKE_DL_LIBS})

file(GLOB_RECURSE node_library CONFIGURE_DEPENDS node/lib/*.js)
embed_files(typescope_runtime node_library ${CMAKE_CURRENT_SOURCE_DIR}/node/lib ${node_library})

# npm packages that the library uses, each as one file: require("internal/packages/NAME").
set(packages_base ${CMAKE_CURRENT_BINARY_DIR}/node_packages)
set(bundler ${PROJECT_SOURCE_DIR}/scripts/bundle-package.mjs)
set(bundled_packages cjs-module-lexer punycode tr46 webidl-conversions whatwg-url)
foreach(package ${bundled_packages})
  set(bundle ${packages_base}/internal/packages/${package}.js)
  add_custom_command(OUTPUT ${bundle} COMMAND node ${bundler} ${package} ${bundle} tr46=internal/web/idna
                     DEPENDS ${bundler} ${PROJECT_SOURCE_DIR}/node_modules/${package}/package.json)
  list(APPEND bundles ${bundle})
endforeach()
embed_files(typescope_runtime node_packages ${packages_base} ${bundles})
