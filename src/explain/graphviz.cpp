#include "explain/graphviz.hpp"

#include <fmt/format.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <cstdio>
#include <memory>
#include <system_error>

#include <csignal>
#include "orienteer/core/error.hpp"

namespace orienteer::explain {
namespace {

using Scratch = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Files stand in for pipes, so that neither side can wait on the other.
Scratch scratch_file(std::string_view contents) {
  Scratch file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw InputError("cannot write a temporary file for Graphviz: " + std::generic_category().message(errno));
  }
  return file;
}

}  // namespace

std::string run_graphviz(std::string_view graph, const std::string& format) {
  const Scratch source = scratch_file(graph);
  const Scratch sink = scratch_file("");
  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(source.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(sink.get()), STDOUT_FILENO);
  // The limits on its passes keep a tangled graph to seconds, and change nothing in a small one.
  std::array<std::string, 6> words{"dot", "-q", "-T" + format, "-Gnslimit=20", "-Gmclimit=0.5", "-Gsize=160,160"};
  std::array<char*, words.size() + 1> arguments{};
  for (std::size_t at = 0; at < words.size(); ++at) arguments[at] = words[at].data();
  pid_t child = 0;
  const int error = posix_spawnp(&child, "dot", &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) {
    throw InputError(fmt::format(
        "a .{} of the search graph needs Graphviz, and `dot` cannot be run ({}). Install it (apt install graphviz, "
        "brew install graphviz, or graphviz.org/download), or draw to .html or .dot, which need nothing",
        format, std::generic_category().message(error)));
  }
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  if (WIFSIGNALED(status) && WTERMSIG(status) == SIGINT) throw InputError("Graphviz was interrupted");
  if (status != 0) throw InputError("Graphviz could not lay out the graph; draw fewer nodes, or draw to .html");
  std::string picture(static_cast<std::size_t>(lseek(fileno(sink.get()), 0, SEEK_END)), '\0');
  if (pread(fileno(sink.get()), picture.data(), picture.size(), 0) != std::ssize(picture)) {
    throw InputError("cannot read what Graphviz drew");
  }
  return picture;
}

}  // namespace orienteer::explain
