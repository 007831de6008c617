// One function for each command, each in the file of that name. They report failure by throwing.
#pragma once

#include "app/context.hpp"
#include "app/options.hpp"

namespace pawl::app {

Status execute(const Context& context, const RunOptions& options);
Status execute(const Context& context, const PlayOptions& options);
Status execute(const Context& context, const HostOptions& options);
Status execute(const Context& context, const JoinOptions& options);
Status execute(const Context& context, const ReplayOptions& options);
Status execute(const Context& context, const VerifyOptions& options);
Status execute(const Context& context, const InfoOptions& options);
Status execute(const Context& context, const RenderOptions& options);
Status execute(const Context& context, const OdeOptions& options);
Status execute(const Context& context, const BenchOptions& options);
Status execute(const Context& context, const DemoOptions& options);

}  // namespace pawl::app
