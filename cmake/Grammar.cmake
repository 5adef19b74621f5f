# The target tree_sitter_c: tree-sitter's runtime with its C grammar. The grammar comes from
# UNRECURSE_GRAMMAR_TARBALL if that is set, else from the system, else from npm.
set(UNRECURSE_GRAMMAR_TARBALL "" CACHE FILEPATH
    "tree-sitter-c-0.23.6.tgz as `npm pack` gives it, for a build without the network")
set(grammar_version 0.23.6) # the last for ABI 14, which Debian 12's runtime needs
set(grammar_sha256 88175d4425037ec0026233a44f82064a676573b1fd748fc709ae607332151243)

pkg_check_modules(TREE_SITTER IMPORTED_TARGET tree-sitter)
if(NOT TREE_SITTER_FOUND)
  message(FATAL_ERROR "tree-sitter's runtime is missing. On Debian, install libtree-sitter-dev.")
endif()

if(NOT UNRECURSE_GRAMMAR_TARBALL)
  find_library(TREE_SITTER_C_LIBRARY tree-sitter-c)
  if(TREE_SITTER_C_LIBRARY)
    add_library(tree_sitter_c INTERFACE)
    target_link_libraries(tree_sitter_c INTERFACE ${TREE_SITTER_C_LIBRARY} PkgConfig::TREE_SITTER)
    return()
  endif()
endif()

set(grammar_folder ${PROJECT_BINARY_DIR}/grammar)
if(NOT EXISTS ${grammar_folder}/package/src/parser.c)
  file(MAKE_DIRECTORY ${grammar_folder})
  if(UNRECURSE_GRAMMAR_TARBALL)
    get_filename_component(tarball ${UNRECURSE_GRAMMAR_TARBALL} ABSOLUTE)
  else()
    set(tarball ${grammar_folder}/tree-sitter-c-${grammar_version}.tgz)
    execute_process(COMMAND npm pack --ignore-scripts --prefer-offline --loglevel=error
                            tree-sitter-c@${grammar_version}
                    WORKING_DIRECTORY ${grammar_folder} OUTPUT_QUIET)
  endif()
  if(NOT EXISTS ${tarball})
    message(FATAL_ERROR "tree-sitter's C grammar is missing: there is no ${tarball}. Install npm "
      "(on Debian, the package npm), or run `npm pack tree-sitter-c@${grammar_version}` elsewhere "
      "and name its result with -DUNRECURSE_GRAMMAR_TARBALL=FILE.")
  endif()
  file(SHA256 ${tarball} found_sha256)
  if(NOT found_sha256 STREQUAL grammar_sha256)
    message(FATAL_ERROR "${tarball} is not tree-sitter-c ${grammar_version}: its checksum differs.")
  endif()
  file(ARCHIVE_EXTRACT INPUT ${tarball} DESTINATION ${grammar_folder} PATTERNS package/src)
endif()

add_library(tree_sitter_c STATIC ${grammar_folder}/package/src/parser.c)
set_target_properties(tree_sitter_c PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
target_link_libraries(tree_sitter_c PUBLIC PkgConfig::TREE_SITTER)
