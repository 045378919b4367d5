#include "platform/subprocess.hpp"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <memory>
#include <system_error>

namespace orienteer::platform {
namespace {

std::atomic<pid_t> awaited = 0;  // NOLINT(*-avoid-non-const-global-variables): a signal handler needs it

using TemporaryFile = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

/// Files stand in for pipes, so that neither side can wait on the other.
TemporaryFile temporary_file(std::string_view contents) {
  TemporaryFile file(std::tmpfile(), std::fclose);
  if (!file || std::fwrite(contents.data(), 1, contents.size(), file.get()) != contents.size() ||
      std::fseek(file.get(), 0, SEEK_SET) != 0) {
    throw std::system_error(errno, std::generic_category(), "cannot write a temporary file");
  }
  return file;
}

}  // namespace

SubprocessResult run_subprocess(std::vector<std::string> words, std::string_view input) {
  using enum SubprocessResult::Ending;
  const TemporaryFile source = temporary_file(input);
  const TemporaryFile sink = temporary_file("");
  std::vector<char*> arguments(words.size() + 1);
  for (std::size_t at = 0; at < words.size(); ++at) arguments[at] = words[at].data();

  posix_spawn_file_actions_t actions{};
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, fileno(source.get()), STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, fileno(sink.get()), STDOUT_FILENO);
  pid_t child = 0;
  const int error = posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return {not_started, std::generic_category().message(error)};

  int status = 0;
  awaited = child;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  awaited = 0;
  if (status != 0) return {WIFSIGNALED(status) && WTERMSIG(status) == SIGINT ? interrupted : failure, {}};
  std::string output(static_cast<std::size_t>(lseek(fileno(sink.get()), 0, SEEK_END)), '\0');
  if (pread(fileno(sink.get()), output.data(), output.size(), 0) != std::ssize(output))
    throw std::system_error(errno, std::generic_category(), "cannot read a temporary file");
  return {success, std::move(output)};
}

void end_subprocess() {
  if (const pid_t child = awaited; child != 0) kill(child, SIGKILL);
}

}  // namespace orienteer::platform
