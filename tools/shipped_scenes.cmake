# pawl_embed_scenes(HEADER SCENE...) writes a header whose shipped_scenes() returns those files' text, in order.
function(pawl_embed_scenes header)
  set(arrays "")
  set(entries "")
  foreach(scene IN LISTS ARGN)
    get_filename_component(name "${scene}" NAME_WE)
    string(MAKE_C_IDENTIFIER "text_of_${name}" array)
    if(scene MATCHES "[.]mech$")
      string(APPEND name ".mech")
    endif()
    file(READ "${scene}" digits HEX)
    # Characters one by one, because compilers may limit the length of a string literal.
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${digits}")
    string(APPEND arrays "  static constexpr char ${array}[] = {${characters}};\n")
    string(APPEND entries "{\"${name}\", {${array}, sizeof ${array}}}, ")
  endforeach()
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  file(CONFIGURE OUTPUT "${header}" @ONLY CONTENT [[
// Generated from scenes/.
#pragma once
#include "pawl/app/app.hpp"
namespace pawl {
inline std::vector<ShippedScene> shipped_scenes() {
@arrays@  return {@entries@};
}
}  // namespace pawl
]])
endfunction()
