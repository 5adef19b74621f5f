cmake_minimum_required(VERSION 3.20)
project(unrecurse VERSION 0.1.0 LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
option(BUILD_TESTING "Build the tests" ON)
option(UNRECURSE_WERROR "Treat compiler warnings as errors" OFF)
option(UNRECURSE_FUZZ "Build with sanitizers, and build the libFuzzer targets; needs clang" OFF)

include(cmake/Dependencies.cmake)
include(cmake/Grammar.cmake)
include(cmake/Embed.cmake)

if(UNRECURSE_FUZZ)
  # GLib calls destructors through GDestroyNotify, which the check of function types rejects.
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize=function
                      -fno-sanitize-recover=undefined)
  add_link_options(-fsanitize=address,undefined)
  add_subdirectory(tests/fuzz)
endif()

set(warnings -Wall -Wextra -Wstrict-prototypes -Wmissing-prototypes -Wshadow
    $<$<BOOL:${UNRECURSE_WERROR}>:-Werror>)

file(GLOB_RECURSE rewriters_sources CONFIGURE_DEPENDS rewriters/*.c)
add_library(rewriters STATIC ${rewriters_sources})
target_include_directories(rewriters PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_options(rewriters PRIVATE ${warnings})
unrecurse_embed(rewriters runtime_source rewriters/runtime/unrecurse.h)
target_link_libraries(rewriters PUBLIC PkgConfig::GLIB)

file(GLOB_RECURSE tool_sources CONFIGURE_DEPENDS tool/*.c)
list(REMOVE_ITEM tool_sources ${PROJECT_SOURCE_DIR}/tool/main.c)
add_library(tool STATIC ${tool_sources})
target_compile_options(tool PRIVATE ${warnings})
target_compile_definitions(tool PUBLIC _GNU_SOURCE UNRECURSE_VERSION="${PROJECT_VERSION}")
target_link_libraries(tool PUBLIC rewriters PkgConfig::JANSSON Threads::Threads m PRIVATE libclang tree_sitter_c)

foreach(name probes record values recorder growth)
  unrecurse_embed(tool explain_${name}_h tool/explain/recorder/urx_${name}.h)
endforeach()
file(GLOB page_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/tool/explain/page
     tool/explain/page/*)
foreach(name ${page_files})
  string(MAKE_C_IDENTIFIER explain_${name} symbol)
  unrecurse_embed(tool ${symbol} tool/explain/page/${name})
endforeach()

add_executable(unrecurse tool/main.c)
target_compile_options(unrecurse PRIVATE ${warnings})
target_link_libraries(unrecurse PRIVATE tool)

include(cmake/Install.cmake)

if(BUILD_TESTING)
  enable_testing()
  add_subdirectory(tests)
endif()
