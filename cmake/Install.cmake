# What `cmake --install` and `cpack` deliver. Nothing installed refers to the checkout, or to the
# prefix by name.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

set_target_properties(unrecurse PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS unrecurse)
install(FILES rewriters/runtime/unrecurse.h TYPE INCLUDE)
install(FILES tool/gdb/unrecurse-gdb.py DESTINATION ${CMAKE_INSTALL_DATADIR}/unrecurse)
install(FILES integrations/make/unrecurse.mk DESTINATION ${CMAKE_INSTALL_DATADIR}/unrecurse)
install(FILES LICENSE TYPE DOC RENAME copyright)
install(DIRECTORY docs/ TYPE DOC)

# Fills packaging/NAME.in from the program's own --help, and installs it.
function(unrecurse_install_from_help name format destination)
  if(CMAKE_CROSSCOMPILING)
    return()
  endif()
  set(output ${PROJECT_BINARY_DIR}/packaging/${name})
  set(packaging ${PROJECT_SOURCE_DIR}/packaging)
  add_custom_command(OUTPUT ${output}
    COMMAND sh ${packaging}/from-help.sh $<TARGET_FILE:unrecurse> ${format} ${packaging}/${name}.in
            ${output}
    DEPENDS unrecurse ${packaging}/from-help.sh ${packaging}/from-help.awk ${packaging}/${name}.in
    VERBATIM)
  add_custom_target(${format}_help ALL DEPENDS ${output})
  install(FILES ${output} DESTINATION ${destination} ${ARGN})
endfunction()

# Under /usr, Debian's zsh reads another folder. The prefix is known only while installing.
install(CODE [[
  set(zsh_folder site-functions)
  if(CMAKE_INSTALL_PREFIX STREQUAL "/usr" AND EXISTS /etc/debian_version)
    set(zsh_folder vendor-completions)
  endif()]])

file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/packaging)
unrecurse_install_from_help(unrecurse.1 man ${CMAKE_INSTALL_MANDIR}/man1)
unrecurse_install_from_help(unrecurse.bash bash
  ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME unrecurse)
unrecurse_install_from_help(unrecurse.zsh zsh
  ${CMAKE_INSTALL_DATADIR}/zsh/\${zsh_folder} RENAME _unrecurse)
unrecurse_install_from_help(unrecurse.fish fish ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

set(package_dir ${CMAKE_INSTALL_DATADIR}/cmake/Unrecurse)
configure_package_config_file(integrations/cmake/UnrecurseConfig.cmake.in
  packaging/UnrecurseConfig.cmake INSTALL_DESTINATION ${package_dir}
  PATH_VARS CMAKE_INSTALL_BINDIR CMAKE_INSTALL_INCLUDEDIR)
write_basic_package_version_file(packaging/UnrecurseConfigVersion.cmake
  COMPATIBILITY SameMajorVersion ARCH_INDEPENDENT)
install(FILES ${PROJECT_BINARY_DIR}/packaging/UnrecurseConfig.cmake
              ${PROJECT_BINARY_DIR}/packaging/UnrecurseConfigVersion.cmake
              integrations/cmake/UnrecurseFunctions.cmake
              integrations/cmake/UnrecurseRewrite.cmake
        DESTINATION ${package_dir})

set(CPACK_GENERATOR DEB)
set(CPACK_PACKAGE_CONTACT "The unrecurse project" CACHE STRING "The package's maintainer")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "finds recursion in C and rewrites it into loops")
set(CPACK_PACKAGE_DESCRIPTION "It rewrites recursive C functions into loops over a stack on the heap,
reports unbounded recursion across a whole program, and shows learners how
the two forms run.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# Headers are read at run time, so no shared library's record names these.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libclang-common-${LIBCLANG_MAJOR}-dev, libc6-dev | libc-dev")
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "gcc | c-compiler")
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "cmake, gdb")
include(CPack)
