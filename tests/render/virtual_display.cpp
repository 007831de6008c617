#include "render/virtual_display.hpp"

#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <sstream>

namespace pawl::test {
namespace {

pid_t start(const std::string& command) {
  std::vector<std::string> words;
  std::istringstream stream(command);
  for (std::string word; stream >> word;) {
    words.push_back(word);
  }
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t index = 0; index < words.size(); ++index) {
    arguments[index] = words[index].data();
  }
  const pid_t child = fork();
  if (child == 0) {
    // A crashed test leaves nothing running.
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execvp(arguments[0], arguments.data());
    _exit(127);
  }
  if (child < 0) {
    throw Error("cannot start " + command);
  }
  return child;
}

/// A connection to the server, and the one window that is showing there.
struct Connection {
  Display* display = XOpenDisplay(nullptr);
  ::Window window = 0;
  XWindowAttributes attributes{};

  Connection() {
    ::Window unused = 0;
    ::Window* children = nullptr;
    unsigned count = 0;
    XQueryTree(display, DefaultRootWindow(display), &unused, &unused, &children, &count);
    for (unsigned index = 0; index < count && attributes.map_state != IsViewable; ++index) {
      window = children[index];
      XGetWindowAttributes(display, window, &attributes);
    }
    XFree(children);
  }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;
  ~Connection() { XCloseDisplay(display); }

  [[nodiscard]] Atom atom(const char* name) const { return XInternAtom(display, name, False); }
};

}  // namespace

VirtualDisplay::VirtualDisplay() {
  std::array<int, 2> ends{};
  if (pipe(ends.data()) != 0) {
    throw Error("cannot make a pipe");
  }
  server_ = start("Xvfb -screen 0 1280x720x24 -nolisten tcp -noreset -displayfd " + std::to_string(ends[1]));
  close(ends[1]);
  std::string number;
  for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) {
    number += digit;
  }
  close(ends[0]);
  if (number.empty()) {
    throw Error("Xvfb did not start: install the package xvfb");
  }
  display_.emplace("DISPLAY", ":" + number);
}

VirtualDisplay::~VirtualDisplay() {
  kill(server_, SIGTERM);
  waitpid(server_, nullptr, 0);
}

void VirtualDisplay::act(const std::string& arguments) const {
  int status = 0;
  if (waitpid(start("xdotool " + arguments), &status, 0) < 0 || status != 0) {
    throw Error("xdotool " + arguments + " failed: is the package xdotool installed?");
  }
}

void VirtualDisplay::resize(PictureSize size) const {
  const Connection link;
  XResizeWindow(link.display, link.window, size.width, size.height);
}

void VirtualDisplay::set_minimised(bool minimised) const {
  const Connection link;
  const std::array<long, 2> state{minimised ? IconicState : NormalState, None};
  XChangeProperty(link.display, link.window, link.atom("WM_STATE"), link.atom("WM_STATE"), 32, PropModeReplace,
                  reinterpret_cast<const unsigned char*>(state.data()), state.size());
}

void VirtualDisplay::ask_to_close() const {
  const Connection link;
  XEvent event{};
  event.xclient = {
      .type = ClientMessage, .window = link.window, .message_type = link.atom("WM_PROTOCOLS"), .format = 32};
  event.xclient.data.l[0] = static_cast<long>(link.atom("WM_DELETE_WINDOW"));
  XSendEvent(link.display, link.window, False, NoEventMask, &event);
}

Picture VirtualDisplay::screenshot() const {
  const Connection link;
  const auto width = static_cast<std::uint32_t>(link.attributes.width);
  const auto height = static_cast<std::uint32_t>(link.attributes.height);
  XImage* image = XGetImage(link.display, link.window, 0, 0, width, height, AllPlanes, ZPixmap);
  Bytes pixels;
  for (int y = 0; y < image->height; ++y) {
    for (int x = 0; x < image->width; ++x) {
      for (const unsigned shift : {16U, 8U, 0U}) {
        pixels.push_back(static_cast<std::uint8_t>(XGetPixel(image, x, y) >> shift));
      }
      pixels.push_back(255);
    }
  }
  XDestroyImage(image);
  return {width, height, std::move(pixels)};
}

}  // namespace pawl::test
