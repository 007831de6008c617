#include "pawl/render/window.hpp"

#include "interface/captions.hpp"
#include "window/viewer.hpp"

namespace pawl {

Window::Window(const std::string& title, const GraphicsOptions& options)
    : viewer_(std::make_unique<render::Viewer>(title, options)) {}

Window::Window(Window&& other) noexcept = default;
Window& Window::operator=(Window&& other) noexcept = default;
Window::~Window() = default;

bool Window::poll() { return viewer_->poll(); }

void Window::follow(Seat seat) { viewer_->follow(seat); }

Controls Window::read_controls() { return viewer_->read_controls(); }

std::vector<Key> Window::read_keys() { return viewer_->read_keys(); }

bool Window::draw(const Frame& previous, const Frame& current, Fixed fraction, std::span<const std::string> overlay) {
  return viewer_->draw(previous, current, fraction, [&] { show_lines(overlay, render::Corner::bottom_left); });
}

PictureSize Window::size() const { return viewer_->size(); }

void Window::set_volume(Fixed volume) { viewer_->set_volume(render::to_float(volume)); }

}  // namespace pawl
