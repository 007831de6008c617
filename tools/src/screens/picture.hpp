// The cameras that a command line can ask for.
#pragma once

#include "pawl/render/view.hpp"
#include "screens/screens.hpp"

namespace pawl::app {

Camera camera_at(const Vector3& position, const Vector3& target);
/// For a view that follows nobody.
Camera standing_camera(const Frame& frame, const ViewDef& view, PictureSize size);

}  // namespace pawl::app
