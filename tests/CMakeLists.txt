set(advice "Or build without the tests: -DBUILD_TESTING=OFF.")
unrecurse_require(CMOCKA libcmocka-dev cmocka)

file(GLOB unit_tests CONFIGURE_DEPENDS unit/*_test.c)
foreach(source ${unit_tests})
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name} ${source})
  target_link_libraries(${name} PRIVATE tool PkgConfig::CMOCKA)
  add_test(NAME ${name} COMMAND ${name})
endforeach()

# Each tests/*/test_*.py is a unittest module that drives the built program.
find_package(Python3 COMPONENTS Interpreter)
if(NOT Python3_FOUND)
  unrecurse_missing("Python 3" python3 ${advice})
endif()
file(GLOB script_tests CONFIGURE_DEPENDS */test_*.py)
foreach(script ${script_tests})
  get_filename_component(name ${script} NAME_WE)
  add_test(NAME ${name} COMMAND Python3::Interpreter ${script})
  set_tests_properties(${name} PROPERTIES TIMEOUT 3000 ENVIRONMENT
    "UNRECURSE=$<TARGET_FILE:unrecurse>;PYTHONPATH=${CMAKE_CURRENT_SOURCE_DIR}")
endforeach()
