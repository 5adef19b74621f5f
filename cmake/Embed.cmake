# unrecurse_embed(TARGET SYMBOL FILE) links FILE's bytes into TARGET as the
# NUL-terminated `const char SYMBOL[]`.
if(CMAKE_SCRIPT_MODE_FILE)
  file(READ "${INPUT}" bytes HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes "${bytes}")
  file(WRITE "${OUTPUT}" "const char ${SYMBOL}[] = {${bytes}0};\n")
  return()
endif()

function(unrecurse_embed target symbol file)
  set(output ${PROJECT_BINARY_DIR}/embedded/${symbol}.c)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -DINPUT=${PROJECT_SOURCE_DIR}/${file} -DOUTPUT=${output}
            -DSYMBOL=${symbol} -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${file} VERBATIM)
  target_sources(${target} PRIVATE ${output})
endfunction()
