# What `cmake --install` puts where, and the packages that CPack makes of it. The component `program`
# is the command; `library` is the runtime, for embedding.
include(GNUInstallDirs)
find_program(NODE node REQUIRED)
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

# install_output(COMPONENT DESTINATION SCRIPT ARGUMENT...)
#
# Installs what a script of packaging/ prints. It runs at install time, so an ordinary build is enough.
function(install_output component destination script)
  cmake_path(GET destination PARENT_PATH folder)
  cmake_path(GET destination FILENAME name)
  set(output ${PROJECT_BINARY_DIR}/installed_${name})
  list(JOIN ARGN " " arguments)
  install(CODE "execute_process(COMMAND [[${NODE}]] [[${packaging}/${script}]] ${arguments} OUTPUT_FILE [[${output}]]
                                COMMAND_ERROR_IS_FATAL ANY)" COMPONENT ${component})
  install(FILES ${output} DESTINATION ${folder} RENAME ${name} COMPONENT ${component})
  install(CODE "file(REMOVE [[${output}]])" COMPONENT ${component}) # It may belong to root.
endfunction()

foreach(target typescope_base typescope_runtime typescope_document typescope_transport)
  get_target_property(libraries ${target} LINK_LIBRARIES)
  list(APPEND archives ${libraries})
endforeach()
list(FILTER archives INCLUDE REGEX "\\.a$")
get_directory_property(bundled_packages DIRECTORY runtime DEFINITION bundles)
list(TRANSFORM bundled_packages REPLACE "(.+)" "[[\\1.packages]]")

install(TARGETS typescope COMPONENT program)
install_output(program ${CMAKE_INSTALL_MANDIR}/man1/typescope.1 manual.mjs "[[$<TARGET_FILE:typescope>]]")
install_output(program ${CMAKE_INSTALL_DOCDIR}/copyright notices.mjs ${archives} ${bundled_packages})
install(FILES ${packaging}/completion.bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions
        RENAME typescope COMPONENT program)
install(FILES ${packaging}/completion.zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions
        RENAME _typescope COMPONENT program)
install(FILES README.md DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL COMPONENT program)
install(DIRECTORY docs examples DESTINATION ${CMAKE_INSTALL_DOCDIR} COMPONENT program)

# The public headers keep their paths, because they include each other, runtime/base and runtime/types by them.
install(TARGETS typescope_runtime typescope_base COMPONENT library)
install(DIRECTORY runtime/include runtime/base runtime/types DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/typescope/runtime
        COMPONENT library FILES_MATCHING PATTERN "*.h")
install_output(library ${CMAKE_INSTALL_DATADIR}/doc/libtypescope-dev/copyright notices.mjs ${bundled_packages})
file(RELATIVE_PATH prefix_from_pkgconfig ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
configure_file(${packaging}/typescope.pc.in typescope.pc @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/typescope.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig COMPONENT library)

set(CPACK_GENERATOR DEB TGZ)
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_PACKAGE_FILE_NAME typescope-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_PACKAGE_CONTACT "The typescope project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "JavaScript runtime that shows the types a program really sees")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_NAME typescope)
set(CPACK_DEBIAN_PROGRAM_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PROGRAM_DESCRIPTION
    "It runs Node programs, records the types at each parameter, return and\nassignment, and serves them over the DevTools protocol.")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_NAME libtypescope-dev)
set(CPACK_DEBIAN_LIBRARY_PACKAGE_SECTION libdevel)
set(CPACK_DEBIAN_LIBRARY_DESCRIPTION "The engine as static libraries and headers, for embedding.")
# The archives name ICU's symbols, which carry its major version.
find_package(ICU REQUIRED COMPONENTS uc)
string(REGEX MATCH "^[0-9]+" icu_major ${ICU_VERSION})
math(EXPR icu_next "${icu_major} + 1")
set(CPACK_DEBIAN_LIBRARY_PACKAGE_DEPENDS
    "libicu-dev (>= ${icu_major}), libicu-dev (<< ${icu_next}~), libgmp-dev, libuv1-dev, libssl-dev, zlib1g-dev, \
libdouble-conversion-dev, libbrotli-dev, libzstd-dev, libnghttp2-dev, libc-ares-dev, \
libsqlite3-dev, wabt, libstdc++-dev")
include(CPack)
