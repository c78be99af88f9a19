//===- Compile.cpp - Compiles kernels at run time -------------------------===//
//
// SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception
//
//===----------------------------------------------------------------------===//

#include "Acl/Binary.h"
#include "Acl/Handles.h"
#include "ascendc/acl/acl_rt_compile.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <iomanip>
#include <iterator>
#include <map>

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

using namespace asc_runtime;
using namespace asc_runtime::acl;
namespace fs = std::filesystem;

namespace {
struct Program {
  static constexpr const char *kName = "program";

  std::string name, source;
  /// The text of each header, by the name under which it is included.
  std::map<fs::path, std::string> headers;
  /// The lowered name of each expression.
  std::map<std::string, std::string> names;
  std::string log, binary;
};

struct TemporaryDirectory {
  TemporaryDirectory() {
    std::string name = fs::temp_directory_path() / "asc-rtc-XXXXXX";
    if (!mkdtemp(name.data()))
      refuse(ACL_ERROR_RTC_FAILURE, "cannot create ", name, ": ",
             std::strerror(errno));
    path = name;
  }
  TemporaryDirectory(const TemporaryDirectory &) = delete;
  TemporaryDirectory &operator=(const TemporaryDirectory &) = delete;

  ~TemporaryDirectory() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};
} // namespace

static void writeFile(const fs::path &path, const std::string &text) {
  fs::create_directories(path.parent_path());
  std::ofstream file(path);
  if (!(file << text << std::flush))
    refuse(ACL_ERROR_RTC_FAILURE, "cannot write ", path);
}

static std::string readFile(const fs::path &path) {
  std::ifstream file(path);
  return {std::istreambuf_iterator<char>(file), {}};
}

static fs::path findDriver() {
  Dl_info self = {};
  dladdr(reinterpret_cast<void *>(&findDriver), &self);
  return fs::canonical(self.dli_fname).parent_path().parent_path() / "bin" /
         "asc-clang++";
}

/// Runs `command` with its output in `log`, and returns whether it succeeded.
static bool execute(std::vector<std::string> command, const fs::path &log) {
  std::vector<char *> words;
  words.reserve(command.size() + 1);
  for (std::string &word : command)
    words.push_back(word.data());
  words.push_back(nullptr);

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, log.c_str(),
                                   O_WRONLY | O_CREAT, S_IRUSR | S_IWUSR);
  posix_spawn_file_actions_adddup2(&actions, STDOUT_FILENO, STDERR_FILENO);
  pid_t child = 0;
  const int error =
      posix_spawn(&child, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0)
    refuse(ACL_ERROR_RTC_FAILURE, "cannot run ", words[0], ": ",
           std::strerror(error));
  // A program that ignores SIGCHLD gets no status; a missing output tells then.
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return status == 0;
}

/// The source under its own name, and a symbol for each expression.
static std::string getText(const Program &program) {
  std::ostringstream text;
  text << "#line 1 " << std::quoted(program.name) << '\n'
       << program.source << "\n\n";
  for (const auto &[expression, lowered] : program.names)
    text << "#line 1 \"<name expression>\"\n"
         << R"(extern "C" [[gnu::visibility("default")]] const auto )"
         << lowered << " = " << expression << ";\n";
  return text.str();
}

static void compile(Program &program, std::vector<std::string> options) {
  const TemporaryDirectory directory;
  const fs::path source = directory.path / "source.asc",
                 headers = directory.path / "include",
                 output = directory.path / "kernels.so",
                 log = directory.path / "log";
  writeFile(source, getText(program));
  for (const auto &[name, text] : program.headers)
    writeFile(headers / name, text);

  // -Bsymbolic: the program may have a kernel of the same name.
  options.insert(options.begin(),
                 {findDriver(), "-std=c++17", "-O2", "-fPIC", "-shared",
                  "-Wl,-Bsymbolic", "-I", headers, source, "-o", output});
  if (const char *flags = std::getenv("ASC_RTC_FLAGS")) {
    std::istringstream words(flags);
    for (std::string word; words >> word;)
      options.push_back(word);
  }
  program.binary.clear();
  const bool succeeded = execute(options, log) && fs::exists(output);
  program.log = readFile(log);
  if (!succeeded)
    refuse(ACL_ERROR_RTC_COMPILATION, "cannot compile '", program.name, "':\n",
           program.log);
  program.binary = readFile(output).append(kBinaryEnd);
}

template <typename T>
static T *requireInput(T *pointer, const char *name) {
  return require(pointer, name, ACL_ERROR_RTC_INVALID_INPUT);
}

static std::shared_ptr<Program> findProgram(aclrtcProg prog) {
  try {
    return Handles<Program>::find(prog);
  } catch (const Error &error) {
    refuse(ACL_ERROR_RTC_INVALID_PROG, error.what());
  }
}

static std::shared_ptr<Program>
findCompiled(aclrtcProg prog, aclError otherwise = ACL_ERROR_RTC_INVALID_PROG) {
  auto program = findProgram(prog);
  if (program->binary.empty())
    refuse(otherwise, "the program has not been compiled");
  return program;
}

aclError aclrtcCreateProg(aclrtcProg *prog, const char *src, const char *name,
                          int numHeaders, const char **headers,
                          const char **includeNames) {
  return run([&] {
    requireInput(prog, "prog");
    const auto program = std::make_shared<Program>();
    program->source = requireInput(src, "src");
    program->name = name && *name ? name : "<program>";
    for (int i = 0; i < numHeaders; ++i) {
      const fs::path path =
          fs::path(requireInput(requireInput(includeNames, "includeNames")[i],
                                "a name"))
              .lexically_normal();
      if (!path.has_filename() || path.is_absolute() || *path.begin() == "..")
        refuse(ACL_ERROR_RTC_INVALID_INPUT, "the header's name ", path,
               " must be a relative path with no '..'");
      program->headers[path] =
          requireInput(requireInput(headers, "headers")[i], "a header");
    }
    *prog = Handles<Program>::add(program);
  });
}

aclError aclrtcDestroyProg(aclrtcProg *prog) {
  return run([&] {
    Handles<Program>::remove(findProgram(*requireInput(prog, "prog")).get());
    *prog = nullptr;
  });
}

aclError aclrtcAddNameExpr(aclrtcProg prog, const char *nameExpression) {
  return run([&] {
    const auto program = findProgram(prog);
    if (!program->binary.empty())
      refuse(ACL_ERROR_RTC_NO_NAME_EXPR_AFTER_COMPILATION,
             "the program is already compiled");
    auto &names = program->names;
    names.emplace(requireInput(nameExpression, "nameExpression"),
                  concat(kLoweredPrefix, names.size()));
  });
}

aclError aclrtcCompileProg(aclrtcProg prog, int numOptions,
                           const char **options) {
  return run([&] {
    std::vector<std::string> words(std::max(numOptions, 0));
    for (size_t i = 0; i < words.size(); ++i)
      words[i] = require(requireInput(options, "options")[i], "an option",
                         ACL_ERROR_RTC_INVALID_OPTION);
    compile(*findProgram(prog), words);
  });
}

aclError aclrtcGetLoweredName(aclrtcProg prog, const char *nameExpression,
                              const char **loweredName) {
  return run([&] {
    const auto &names =
        findCompiled(prog, ACL_ERROR_RTC_NO_LOWERED_NAMES_BEFORE_COMPILATION)
            ->names;
    const auto found =
        names.find(requireInput(nameExpression, "nameExpression"));
    if (found == names.end())
      refuse(ACL_ERROR_RTC_NAME_EXPR_NOT_VALID, "'", nameExpression,
             "' was not given to aclrtcAddNameExpr");
    *requireInput(loweredName, "loweredName") = found->second.c_str();
  });
}

aclError aclrtcGetBinDataSize(aclrtcProg prog, size_t *size) {
  return run(
      [&] { *requireInput(size, "size") = findCompiled(prog)->binary.size(); });
}

aclError aclrtcGetBinData(aclrtcProg prog, char *binData) {
  return run([&] {
    findCompiled(prog)->binary.copy(requireInput(binData, "binData"),
                                    std::string::npos);
  });
}

aclError aclrtcGetCompileLogSize(aclrtcProg prog, size_t *size) {
  return run(
      [&] { *requireInput(size, "size") = findProgram(prog)->log.size() + 1; });
}

aclError aclrtcGetCompileLog(aclrtcProg prog, char *log) {
  return run([&] {
    const std::string &text = findProgram(prog)->log;
    std::memcpy(requireInput(log, "log"), text.c_str(), text.size() + 1);
  });
}
