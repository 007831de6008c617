#pragma once

// GLFW declares its Vulkan functions only if Vulkan's header came first.
#include "gpu/instance.hpp"

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
