# Each unit/FOLDER/*.c is one cmocka program, `test_FOLDER_NAME`. The libraries are archives, so a
# program takes only the parts that it tests. `unit_tests` builds them all.
add_custom_target(unit_tests)
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/unit unit/*/*.c)
foreach(source ${sources})
  get_filename_component(folder ${source} DIRECTORY)
  get_filename_component(name ${source} NAME_WE)
  set(program test_${folder}_${name})
  add_executable(${program} EXCLUDE_FROM_ALL unit/${source})
  set_target_properties(${program} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
  if(folder STREQUAL "base")
    target_link_libraries(${program} typescope_base cmocka)
  elseif(folder STREQUAL "profile")
    target_link_libraries(${program} typescope_document cmocka)
  elseif(folder STREQUAL "protocol")
    target_link_libraries(${program} typescope_protocol typescope_transport cmocka)
  else()
    target_link_libraries(${program} typescope_runtime cmocka)
  endif()
  add_test(NAME ${folder}/${name} COMMAND ${program})
  add_dependencies(unit_tests ${program})
endforeach()

# The runner of tc39/test262: the language alone, without the Node layer.
file(GLOB test262_sources CONFIGURE_DEPENDS test262/*.c)
add_executable(test262 EXCLUDE_FROM_ALL ${test262_sources})
target_compile_definitions(test262 PRIVATE KNOWN_FAILURES="${CMAKE_CURRENT_SOURCE_DIR}/test262/known-failures.txt")
target_link_libraries(test262 typescope_runtime)
add_dependencies(unit_tests test262) # Its own tests run with the others.

add_subdirectory(fuzz)

# Each addons/NAME.c is the native addon build/tests/addons/NAME.node, for scripts/node/addons.
add_custom_target(test_addons)
file(GLOB addon_sources CONFIGURE_DEPENDS addons/*.c)
foreach(source ${addon_sources})
  get_filename_component(name ${source} NAME_WE)
  add_library(addon_${name} MODULE ${source})
  target_include_directories(addon_${name} SYSTEM PRIVATE ${PROJECT_SOURCE_DIR}/node_modules/node-api-headers/include)
  set_target_properties(addon_${name} PROPERTIES PREFIX "" OUTPUT_NAME ${name} SUFFIX .node
                                                 LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/addons)
  add_dependencies(test_addons addon_${name})
endforeach()
add_dependencies(unit_tests test_addons)

# This one makes each allocation fail in turn.
target_link_options(test_protocol_allocation PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
target_compile_definitions(test_protocol_allocation PRIVATE SEEDS="${CMAKE_CURRENT_SOURCE_DIR}/fuzz/seeds/protocol")

target_link_libraries(test_jit_assembler Zydis)
target_link_options(test_jit_refusal PRIVATE LINKER:--wrap=mprotect)
