# Fails unless each C++ snippet in the manual occurs in an example, ignoring whitespace.

function(read_without_whitespace file out)
  file(READ ${file} text)
  # Brackets and semicolons have a meaning in CMake's lists.
  string(REGEX REPLACE "[][; \r\n]" "" text "${text}")
  set(${out} "${text}" PARENT_SCOPE)
endfunction()

file(GLOB_RECURSE examples ${SOURCE}/core/examples/*.cpp ${SOURCE}/core/io/examples/*.cpp
  ${SOURCE}/app/examples/*.cpp)
foreach(example IN LISTS examples)
  read_without_whitespace(${example} text)
  string(APPEND code "${text}")
endforeach()

file(GLOB pages ${SOURCE}/README.md ${SOURCE}/docs/*.md)
foreach(page IN LISTS pages)
  read_without_whitespace(${page} text)
  string(REGEX MATCHALL "```cpp[^`]*" snippets "${text}")
  foreach(snippet IN LISTS snippets)
    string(SUBSTRING "${snippet}" 6 -1 snippet)
    string(FIND "${code}" "${snippet}" position)
    if(position EQUAL -1)
      message(SEND_ERROR "${page} has a snippet that no example has: ${snippet}")
    endif()
  endforeach()
endforeach()
