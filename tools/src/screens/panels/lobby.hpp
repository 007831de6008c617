// Before a scene starts: how joining goes, who is here and who is ready.
#pragma once

#include "screens/panels/chat.hpp"
#include "screens/standing.hpp"

namespace pawl::app {

/// Adds to the orders. True if the user leaves.
bool show_lobby(const Standing& standing, Chat& chat, std::vector<std::string>& orders);
void switch_ready(const Standing& standing, std::vector<std::string>& orders);

}  // namespace pawl::app
