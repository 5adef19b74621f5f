# unrecurse_target(NAME [STRICT] [OPTIONS option...])
#   Compiles NAME from rewritten copies of its C files and their headers. With STRICT, a cycle that
#   stays recursive fails the build.
# unrecurse_check(NAME [OPTIONS option...])
#   Adds the test unrecurse_check_NAME, which lints what NAME compiles.
#
# The copies lie in a mirror of the whole file system's layout, so relative includes keep working
# and an include folder's copy is found by putting the mirror before its name. CMake itself works
# out the flags: those of the copies, in compile_commands.json, are those of the originals.
cmake_policy(PUSH)
cmake_policy(VERSION 3.20)

function(_unrecurse_prepare caller name)
  if(NOT TARGET ${name})
    message(FATAL_ERROR "${caller}: there is no target ${name}.")
  endif()
  if(NOT CMAKE_GENERATOR MATCHES "Ninja|Makefiles")
    message(FATAL_ERROR "${caller} needs a Ninja or Makefile generator.")
  endif()
  get_target_property(folder ${name} SOURCE_DIR)
  if(NOT folder STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    message(FATAL_ERROR "${caller}(${name}) must be called in ${folder}, which defines the target.")
  endif()
  if(arg_UNPARSED_ARGUMENTS)
    message(FATAL_ERROR "${caller}: unknown argument ${arg_UNPARSED_ARGUMENTS}; put OPTIONS first.")
  endif()
  get_target_property(program Unrecurse::unrecurse IMPORTED_LOCATION)
  set_target_properties(${name} PROPERTIES EXPORT_COMPILE_COMMANDS ON _UNRECURSE_PROGRAM "${program}")
endfunction()

# Sets `path` to the source's absolute path if it is a C file that is compiled, and else to "".
function(_unrecurse_c_path source)
  set(path "" PARENT_SCOPE)
  if(source MATCHES "\\$<")
    if(source MATCHES "\\.c(>|$)")
      message(WARNING "unrecurse leaves out ${source}, which is a generator expression.")
    endif()
    return()
  endif()
  get_source_file_property(is_header "${source}" HEADER_FILE_ONLY)
  if(source MATCHES "\\.c$" AND NOT is_header)
    get_source_file_property(location "${source}" LOCATION)
    set(path "${location}" PARENT_SCOPE)
  endif()
endfunction()

# Sets `mirrored_includes`. A target's include folders cannot be defined by themselves, so a twin
# with the same folders and libraries stands in for it.
function(_unrecurse_mirror_includes name mirror)
  set(twin _unrecurse_includes_of_${name})
  add_library(${twin} INTERFACE)
  foreach(property INCLUDE_DIRECTORIES LINK_LIBRARIES)
    get_property(value TARGET ${name} PROPERTY ${property})
    set_property(TARGET ${twin} PROPERTY INTERFACE_${property} "${value}")
  endforeach()
  if(CMAKE_INCLUDE_CURRENT_DIR)
    target_include_directories(${twin} BEFORE INTERFACE
      "${CMAKE_CURRENT_BINARY_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  endif()
  set(includes "$<TARGET_PROPERTY:${twin},INTERFACE_INCLUDE_DIRECTORIES>")
  set(mirrored_includes "${mirror}$<JOIN:${includes},$<SEMICOLON>${mirror}>" PARENT_SCOPE)

  # The mirror is laid out by real paths, but CMake may know the project through a link.
  get_filename_component(real "${CMAKE_SOURCE_DIR}" REALPATH)
  if(NOT real STREQUAL CMAKE_SOURCE_DIR)
    get_filename_component(above "${CMAKE_SOURCE_DIR}" DIRECTORY)
    file(MAKE_DIRECTORY "${mirror}${real}" "${mirror}${above}")
    file(CREATE_LINK "${mirror}${real}" "${mirror}${CMAKE_SOURCE_DIR}" SYMBOLIC)
  endif()
endfunction()

function(_unrecurse_replace_sources name)
  set(work "${CMAKE_CURRENT_BINARY_DIR}/unrecurse/${name}")
  set(mirror "${work}/mirror")
  _unrecurse_mirror_includes(${name} "${mirror}")
  get_target_property(given ${name} SOURCES)
  set(sources "")
  set(originals "")
  set(copies "")
  foreach(source IN LISTS given)
    _unrecurse_c_path("${source}")
    if(NOT path)
      list(APPEND sources "${source}")
      continue()
    endif()
    get_filename_component(folder "${path}" DIRECTORY)
    get_filename_component(file "${path}" NAME)
    get_filename_component(real_folder "${folder}" REALPATH)
    set(copy "${mirror}${real_folder}/${file}")
    foreach(property COMPILE_DEFINITIONS COMPILE_FLAGS COMPILE_OPTIONS OBJECT_DEPENDS)
      get_property(value SOURCE "${source}" PROPERTY ${property})
      set_property(SOURCE "${copy}" PROPERTY ${property} ${value})
    endforeach()
    get_property(own SOURCE "${source}" PROPERTY INCLUDE_DIRECTORIES)
    list(TRANSFORM own PREPEND "${mirror}" REGEX "^/" OUTPUT_VARIABLE mirrored_own)
    set_property(SOURCE "${copy}" PROPERTY INCLUDE_DIRECTORIES
      ${mirrored_own} ${own} "${mirrored_includes}")
    # Only the headers that libclang reads have copies. An include folder may have none, and
    # another compiler may want one more from beside the original.
    set_property(SOURCE "${copy}" APPEND PROPERTY COMPILE_OPTIONS
      "$<$<C_COMPILER_ID:GNU,Clang>:-Wno-missing-include-dirs$<SEMICOLON>-idirafter${folder}>")
    list(APPEND originals "${path}")
    list(APPEND copies "${copy}")
  endforeach()
  if(NOT copies)
    message(FATAL_ERROR "unrecurse_target: ${name} has no C source.")
  endif()
  list(REMOVE_DUPLICATES copies)

  # Generated headers must exist before the originals are read.
  set(generated "")
  foreach(source IN LISTS sources)
    get_source_file_property(is_generated "${source}" GENERATED)
    if(is_generated AND source MATCHES "\\.(h|inc|def)$")
      list(APPEND generated "${source}")
    endif()
  endforeach()

  get_target_property(program ${name} _UNRECURSE_PROGRAM)
  get_target_property(is_strict ${name} _UNRECURSE_STRICT)
  get_property(options TARGET ${name} PROPERTY _UNRECURSE_REWRITE_OPTIONS)
  set(database "${CMAKE_BINARY_DIR}/compile_commands.json")
  set(stamp "${work}/rewrite.stamp")
  add_custom_command(OUTPUT "${stamp}" BYPRODUCTS ${copies}
    COMMAND "${CMAKE_COMMAND}" "-DPROGRAM=${program}" "-DDATABASE=${database}" "-DWORK=${work}"
            "-DSTRICT=${is_strict}" "-DARGUMENTS=${originals};${options}"
            -P "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/UnrecurseRewrite.cmake"
    DEPENDS ${originals} ${generated} "${program}" "${database}"
    DEPFILE "${work}/rewrite.d" WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}"
    COMMENT "Rewriting the recursion in ${name}" VERBATIM)
  set_property(TARGET ${name} PROPERTY SOURCES ${sources} ${copies} "${stamp}")
  set_property(TARGET ${name} PROPERTY _UNRECURSE_COPIES ${copies})
endfunction()

function(_unrecurse_add_test name)
  get_property(files TARGET ${name} PROPERTY _UNRECURSE_COPIES)
  if(NOT files)
    get_target_property(sources ${name} SOURCES)
    foreach(source IN LISTS sources)
      _unrecurse_c_path("${source}")
      list(APPEND files ${path})
    endforeach()
  endif()
  get_target_property(program ${name} _UNRECURSE_PROGRAM)
  get_property(options TARGET ${name} PROPERTY _UNRECURSE_CHECK_OPTIONS)
  # The copies may lie far from the project's config.
  file(GLOB config "${PROJECT_SOURCE_DIR}/.unrecurse.ini" "${PROJECT_SOURCE_DIR}/unrecurse.ini")
  if(config)
    list(GET config 0 config)
    list(PREPEND options --config "${config}")
  endif()
  add_test(NAME unrecurse_check_${name}
    COMMAND "${program}" check ${files} -p "${CMAKE_BINARY_DIR}" ${options}
    WORKING_DIRECTORY "${CMAKE_SOURCE_DIR}")
endfunction()

# Runs when the folder's CMakeLists.txt ends, by when the target has all its sources.
function(_unrecurse_finish)
  get_property(rewritten DIRECTORY PROPERTY _UNRECURSE_REWRITTEN)
  get_property(checked DIRECTORY PROPERTY _UNRECURSE_CHECKED)
  foreach(name IN LISTS rewritten)
    _unrecurse_replace_sources(${name})
  endforeach()
  foreach(name IN LISTS checked)
    _unrecurse_add_test(${name})
  endforeach()
endfunction()

function(_unrecurse_schedule list name)
  get_property(names DIRECTORY PROPERTY ${list})
  if(NOT name IN_LIST names)
    set_property(DIRECTORY APPEND PROPERTY ${list} ${name})
  endif()
  cmake_language(DEFER CANCEL_CALL unrecurse)
  cmake_language(DEFER ID unrecurse CALL _unrecurse_finish)
endfunction()

function(unrecurse_target name)
  cmake_parse_arguments(PARSE_ARGV 1 arg STRICT "" OPTIONS)
  _unrecurse_prepare(unrecurse_target ${name})
  set_target_properties(${name} PROPERTIES
    _UNRECURSE_STRICT ${arg_STRICT} _UNRECURSE_REWRITE_OPTIONS "${arg_OPTIONS}")
  _unrecurse_schedule(_UNRECURSE_REWRITTEN ${name})
endfunction()

function(unrecurse_check name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" OPTIONS)
  _unrecurse_prepare(unrecurse_check ${name})
  set_target_properties(${name} PROPERTIES _UNRECURSE_CHECK_OPTIONS "${arg_OPTIONS}")
  _unrecurse_schedule(_UNRECURSE_CHECKED ${name})
endfunction()

cmake_policy(POP)
