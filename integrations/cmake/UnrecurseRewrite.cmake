# The build step of unrecurse_target. It is given PROGRAM, DATABASE, WORK, STRICT and ARGUMENTS.
cmake_minimum_required(VERSION 3.20)
set(mirror "${WORK}/mirror")

# The commands of the copies, with the mirror's name taken out, are those of the originals. Other
# targets may compile the same originals with other flags, so their entries are put out of reach.
file(READ "${DATABASE}" commands)
string(REPLACE "\"file\": \"${mirror}/" "\"file\":\"/" commands "${commands}")
string(REPLACE "\"file\": \"" "\"file\":\"/other-targets" commands "${commands}")
string(REPLACE "${mirror}/" "/" commands "${commands}")
file(WRITE "${WORK}/compile_commands.json" "${commands}")

# The copy of a header that was deleted or moved would hide the one that takes its place.
file(GLOB_RECURSE copies RELATIVE "${mirror}" "${mirror}/*")
foreach(copy IN LISTS copies)
  if(NOT EXISTS "/${copy}")
    file(REMOVE "${mirror}/${copy}")
  endif()
endforeach()

execute_process(RESULT_VARIABLE status COMMAND "${PROGRAM}" rewrite
  -p "${WORK}" -o "${mirror}" --root / --depfile "${WORK}/rewrite.d" --line-directives ${ARGUMENTS})
if(STRICT AND status STREQUAL "1")
  message(FATAL_ERROR "Recursion is left, and the target is STRICT.")
elseif(NOT status MATCHES "^[01]$")
  message(FATAL_ERROR "unrecurse failed: ${status}")
endif()

# The rule names the depfile as its target; the build waits for the stamp.
file(READ "${WORK}/rewrite.d" rule)
string(REPLACE "/rewrite.d:" "/rewrite.stamp:" rule "${rule}")
file(WRITE "${WORK}/rewrite.d" "${rule}")
file(TOUCH "${WORK}/rewrite.stamp")
