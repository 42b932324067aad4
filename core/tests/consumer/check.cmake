# Builds and runs the game in this directory. It fails unless it reproduces the pinned hashes.

set(work_directory ${BUILD}/consumer/${INTEGRATION_MODE})
file(REMOVE_RECURSE ${work_directory})
file(MAKE_DIRECTORY ${work_directory})

function(run_command)
  execute_process(COMMAND ${ARGN} WORKING_DIRECTORY ${work_directory} COMMAND_ERROR_IS_FATAL ANY)
endfunction()

set(location ${work_directory}/choque)
set(flags "-fno-exceptions -ffast-math")
if(INTEGRATION_MODE STREQUAL "installed")
  run_command(${CMAKE_COMMAND} --install ${BUILD} --prefix ${location})
  run_command(${location}/bin/choque --version)
  # The installed binaries must start with a libstdc++ that is older than the compiler's.
  file(GLOB_RECURSE binaries ${location}/bin/* ${location}/*.so)
  foreach(binary IN LISTS binaries)
    execute_process(COMMAND readelf --dynamic --version-info ${binary} OUTPUT_VARIABLE linkage
      COMMAND_ERROR_IS_FATAL ANY)
    if(linkage MATCHES "libstdc\\+\\+|libgcc_s|GLIBCXX_|CXXABI_")
      message(FATAL_ERROR "${binary} links the C++ runtime dynamically: ${CMAKE_MATCH_0}")
    endif()
  endforeach()
else()
  foreach(package imgui glfw3 GTest nlohmann_json PkgConfig)
    list(APPEND disabled_packages -DCMAKE_DISABLE_FIND_PACKAGE_${package}=ON)
  endforeach()
endif()
if(INTEGRATION_MODE STREQUAL "subdirectory")
  set(location ${SOURCE})
  # This processor's own instructions include fused multiply-add, which rounds differently.
  string(APPEND flags " -O2 -march=native -fno-rtti")
elseif(INTEGRATION_MODE STREQUAL "fetched")
  file(COPY ${SOURCE}/CMakeLists.txt ${SOURCE}/core ${SOURCE}/third_party DESTINATION ${location})
  run_command(git init --quiet --initial-branch=main ${location})
  run_command(git -C ${location} add .)
  run_command(git -C ${location} -c user.name=test -c user.email=test@localhost -c commit.gpgsign=false
      commit --quiet --message Choque)
endif()

run_command(${CMAKE_COMMAND} -S ${CMAKE_CURRENT_LIST_DIR} -B game -G ${GENERATOR} --no-warn-unused-cli
    -DCMAKE_CXX_COMPILER=${COMPILER} -DCMAKE_CXX_FLAGS=${flags} -DINTEGRATION_MODE=${INTEGRATION_MODE} -DCHOQUE_LOCATION=${location} ${disabled_packages})
if(INTEGRATION_MODE STREQUAL "fetched")
  return() # From here on it is a subdirectory, which its own test builds.
endif()
run_command(${CMAKE_COMMAND} --build game --parallel 2)
run_command(game/game)
if(INTEGRATION_MODE STREQUAL "installed")
  run_command(game/tools)
endif()
