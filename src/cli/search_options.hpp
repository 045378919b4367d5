#pragma once

// The options that mean the same in every command that has them.

#include <string>

#include "cli/command.hpp"
#include "orienteer/core/limits.hpp"
#include "orienteer/solvers/strategy.hpp"

namespace orienteer::cli {

struct ResourceOptions {
  Limits limits;
  unsigned threads = 0;
};

struct OutputOptions {
  bool json = false;
  bool no_path = false;
};

void declare_strategy(Command& command, Strategy& strategy);
/// Time, memory and threads.
void declare_resources(Command& command, ResourceOptions& resources);
/// Nodes and cost.
void declare_search_limits(Command& command, Limits& limits);
void declare_output(Command& command, OutputOptions& output);
void declare_encoding(Command& command, std::string& encoding);

}  // namespace orienteer::cli
