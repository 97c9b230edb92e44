# Run in the build folder: makes packages/ anew, with the zip and the installer of VERSION.
cmake_minimum_required(VERSION 3.20)
set(name somelife-${VERSION}-windows)
set(packages ${CMAKE_BINARY_DIR}/packages)
set(staged ${CMAKE_BINARY_DIR}/staged)
file(REMOVE_RECURSE ${packages} ${staged})
file(MAKE_DIRECTORY ${packages})
execute_process(COMMAND ${CMAKE_COMMAND} --install . --strip --prefix ${staged}/${name} OUTPUT_QUIET
                COMMAND_ERROR_IS_FATAL ANY)
execute_process(COMMAND ${CMAKE_COMMAND} -E tar cf ${packages}/${name}.zip --format=zip ${name}
                WORKING_DIRECTORY ${staged} COMMAND_ERROR_IS_FATAL ANY)

# The uninstaller removes just what was installed, and so nothing that a user put there.
file(GLOB_RECURSE paths LIST_DIRECTORIES ON RELATIVE ${staged}/${name} ${staged}/${name}/*)
list(REVERSE paths)
foreach(path IN LISTS paths)
    string(REPLACE "/" "\\" installed "$INSTDIR/${path}")
    if(IS_DIRECTORY ${staged}/${name}/${path})
        file(APPEND ${staged}/remove.nsh "RMDir \"${installed}\"\n")
    else()
        file(APPEND ${staged}/remove.nsh "Delete \"${installed}\"\n")
    endif()
endforeach()
execute_process(COMMAND makensis -V2 -WX -DVERSION=${VERSION} -DICON=${ICON} -DFILES=${staged}/${name}
                        -DREMOVE=${staged}/remove.nsh -DINSTALLER=${packages}/${name}-setup.exe
                        ${CMAKE_CURRENT_LIST_DIR}/installer.nsi COMMAND_ERROR_IS_FATAL ANY)
