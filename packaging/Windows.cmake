# One program that needs nothing beside it, and a zip of it with the docs and the starter folder.

if(page)
    add_library(ocs_page STATIC)
    ocs_embed(ocs_page builtin_page ${page})
    target_compile_definitions(ocs_faces PRIVATE OCS_EMBEDDED_PAGE)
    target_link_libraries(ocs_faces PRIVATE ocs_page)
endif()

set(zip ${PROJECT_BINARY_DIR}/ocsemu-${PROJECT_VERSION}-windows.zip)
set(folder ${CMAKE_CURRENT_BINARY_DIR}/ocsemu)
set(source ${PROJECT_SOURCE_DIR})
file(GLOB_RECURSE texts CONFIGURE_DEPENDS ${source}/docs/* ${source}/starter/*)
file(GLOB notices CONFIGURE_DEPENDS ${PROJECT_BINARY_DIR}/libraries/licences/*)
add_custom_command(
    OUTPUT ${zip}
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${source}/docs ${folder}/docs
    COMMAND ${CMAKE_COMMAND} -E copy_directory ${source}/starter ${folder}/starter
    COMMAND ${CMAKE_COMMAND} -E rm -rf ${folder}/starter/build
    COMMAND ${CMAKE_COMMAND} -E make_directory ${folder}/licences
    COMMAND ${CMAKE_COMMAND} -E copy ${source}/LICENSE ${notices} ${folder}/licences
    COMMAND ${CMAKE_COMMAND} -E copy ${source}/README.md ${source}/CHANGELOG.md ${folder}
    COMMAND ${CMAKE_STRIP} -o ${folder}/ocsemu.exe $<TARGET_FILE:ocsemu>
    COMMAND ${CMAKE_COMMAND} -E tar cf ${zip} --format=zip ocsemu
    DEPENDS ocsemu ${texts} ${source}/README.md ${source}/CHANGELOG.md
    COMMENT "Packing the zip"
    VERBATIM)
add_custom_target(zip ALL DEPENDS ${zip})
