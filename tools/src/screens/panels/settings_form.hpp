#pragma once

#include "screens/app_window.hpp"

namespace pawl::app {

/// In the caller's panel. A change takes effect, and is saved, when the user lets go of its widget.
void show_settings(AppWindow& window);

}  // namespace pawl::app
