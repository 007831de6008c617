#include "gpu/instance.hpp"

#include <dlfcn.h>
#include <link.h>

#include <string>

namespace pawl::render {
namespace {

constexpr const char* validation_layer = "VK_LAYER_KHRONOS_validation";

/// The library stays open for good: drivers keep threads and exit handlers in it.
PFN_vkGetInstanceProcAddr open_loader() {
  void* library = dlopen("libvulkan.so.1", RTLD_NOW | RTLD_LOCAL);
  void* entry = library != nullptr ? dlsym(library, "vkGetInstanceProcAddr") : nullptr;
  if (entry == nullptr) {
    fail_for_lack_of_driver("libvulkan.so.1 cannot be loaded");
  }
  return reinterpret_cast<PFN_vkGetInstanceProcAddr>(entry);
}

/// Vulkan unloads drivers and layers with each instance, and they then leak what their globals pointed to.
void keep_libraries_loaded() {
  std::vector<std::string> paths;
  dl_iterate_phdr(
      [](dl_phdr_info* library, std::size_t /*size*/, void* found) {
        static_cast<std::vector<std::string>*>(found)->emplace_back(library->dlpi_name);
        return 0;
      },
      &paths);
  for (const std::string& path : paths) {
    dlopen(path.c_str(), RTLD_LAZY | RTLD_NOLOAD);
  }
}

std::string describe(VkResult result) {
  switch (result) {
    case VK_ERROR_OUT_OF_HOST_MEMORY:
      return "out of memory";
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
      return "out of graphics memory";
    case VK_ERROR_DEVICE_LOST:
      return "the device was lost";
    case VK_ERROR_SURFACE_LOST_KHR:
      return "the window was lost";
    case VK_ERROR_INCOMPATIBLE_DRIVER:
      return "no driver was found";
    case VK_ERROR_EXTENSION_NOT_PRESENT:
      return "no driver has the extensions needed";
    default:
      return "error " + std::to_string(result);
  }
}

}  // namespace

void check(VkResult result, const char* action) {
  if (result < 0) {
    throw GraphicsError(std::string("Vulkan could not ") + action + ": " + describe(result));
  }
}

void fail_for_lack_of_driver(const std::string& cause) {
  throw GraphicsError("no Vulkan device: " + cause +
                      ". Install your graphics card's Vulkan driver, or on Debian and Ubuntu the packages libvulkan1 "
                      "and mesa-vulkan-drivers, which also draw without a card");
}

void check_size(PictureSize size) {
  if (size.width == 0 || size.height == 0 || size.width > max_picture_side || size.height > max_picture_side) {
    throw InputError("size " + std::to_string(size.width) + "x" + std::to_string(size.height) +
                     " cannot be drawn: each side must be from 1 to " + std::to_string(max_picture_side) + " pixels");
  }
}

Instance::Instance(const GraphicsOptions& options, std::span<const char* const> extensions)
    : on_validation_(options.on_validation) {
  const PFN_vkGetInstanceProcAddr find = open_loader();
  const VkApplicationInfo application{
      .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Pawl", .apiVersion = VK_API_VERSION_1_3};
  const VkDebugUtilsMessengerCreateInfoEXT messenger{
      .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
      .messageSeverity =
          VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
      .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
      .pfnUserCallback = report,
      .pUserData = this};
  const VkValidationFeatureEnableEXT synchronization = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
  const VkValidationFeaturesEXT features{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .pNext = &messenger,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronization};

  VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
  std::vector<const char*> names(extensions.begin(), extensions.end());
  if (on_validation_) {
    names.push_back(VK_EXT_DEBUG_UTILS_EXTENSION_NAME);
    names.push_back(VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME);
    info.pNext = &features;
    info.enabledLayerCount = 1;
    info.ppEnabledLayerNames = &validation_layer;
  }
  info.enabledExtensionCount = static_cast<std::uint32_t>(names.size());
  info.ppEnabledExtensionNames = names.data();

  const auto create = reinterpret_cast<PFN_vkCreateInstance>(find(VK_NULL_HANDLE, "vkCreateInstance"));
  const VkResult result = create(&info, nullptr, &handle_);
  if (result == VK_ERROR_LAYER_NOT_PRESENT) {
    throw GraphicsError("Vulkan's validation layer is missing. Install the package vulkan-validationlayers");
  }
  if (result != VK_SUCCESS) {
    fail_for_lack_of_driver(describe(result));
  }
  keep_libraries_loaded();
#define PAWL_LOAD(name) functions_.name = reinterpret_cast<PFN_##name>(find(handle_, #name));
  PAWL_VULKAN_FUNCTIONS(PAWL_LOAD)
#undef PAWL_LOAD
  if (on_validation_) {
    const VkResult listening = functions_.vkCreateDebugUtilsMessengerEXT(handle_, &messenger, nullptr, &messenger_);
    if (listening != VK_SUCCESS) {
      functions_.vkDestroyInstance(handle_, nullptr);
      check(listening, "start validation");
    }
  }
}

Instance::~Instance() {
  if (messenger_ != VK_NULL_HANDLE) {
    functions_.vkDestroyDebugUtilsMessengerEXT(handle_, messenger_, nullptr);
  }
  functions_.vkDestroyInstance(handle_, nullptr);
}

VkBool32 Instance::report(VkDebugUtilsMessageSeverityFlagBitsEXT /*severity*/, VkDebugUtilsMessageTypeFlagsEXT /*type*/,
                          const VkDebugUtilsMessengerCallbackDataEXT* data, void* instance) {
  auto& self = *static_cast<Instance*>(instance);
  const std::scoped_lock lock(self.reporting_);
  self.on_validation_(data->pMessage);
  return VK_FALSE;
}

}  // namespace pawl::render
