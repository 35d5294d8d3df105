# Each tests/unit/FOLDER/*.c is one cmocka program, linked with the library that it tests.
function(add_unit_tests folder library)
  file(GLOB sources CONFIGURE_DEPENDS unit/${folder}/*.c)
  foreach(source ${sources})
    get_filename_component(name ${source} NAME_WE)
    add_executable(test_${folder}_${name} ${source})
    set_target_properties(test_${folder}_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    target_link_libraries(test_${folder}_${name} ${library} cmocka)
    add_test(NAME ${folder}/${name} COMMAND test_${folder}_${name})
  endforeach()
endfunction()

add_unit_tests(base typescope_base)
