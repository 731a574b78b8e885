#include "tornado/Driver/Wrapper.h"

#include "tornado/Driver/CacheStamp.h"
#include "tornado/Driver/ClangFlags.h"
#include "tornado/Driver/IncludeWatch.h"
#include "tornado/Driver/LinkFlags.h"
#include "tornado/Driver/MarkSearch.h"
#include "tornado/Driver/Messages.h"
#include "tornado/Support/ExitStatuses.h"
#include "tornado/Support/ObjectMarks.h"
#include "tornado/Support/OpenClTasks.h"

#include <algorithm>
#include <set>
#include <unistd.h>

namespace tornado::driver {

namespace {

constexpr const char *ignoreOurPragmas = "-Wno-unknown-pragmas";

/// A profile for optimisation was taken with the glue, so it does not fit the original source.
/// Returns the options that turn off the host's complaints about that.
Words profileSilencers(const std::string &errors) {
  Words options;
  for (const std::string warning :
       {"coverage-mismatch", "missing-profile", "profile-instr-out-of-date",
        "profile-instr-unprofiled", "backend-plugin"})
    if (contains(errors, warning))
      options.push_back("-Wno-" + warning);
  return options;
}

/// A source that has marked loops, or that might have.
struct MarkedSource {
  const Input *input;
  HostView view = {};
  Census census = {};
  std::string glue = {}, linkData = {};
  /// The step that failed, or else the translator's run.
  Outcome outcome = {};
  bool preprocessingFailed = false;
};

/// Makes the source's glue its own text, and a note to the runtime of the loops that it has lost.
void giveUp(const MarkedSource &source, const std::string &reason) {
  writeFile(source.glue,
            readFile(source.view.preprocessed) +
                source.census.lostLoopsCode(reason, source.view.language == Language::Cxx));
  writeFile(source.linkData, "");
}

std::string reasonFor(const std::string &fault, const Outcome &outcome) {
  return outcome.status == cannotStart ? fault : fault + " [tornado-internal-fault]";
}

/// The user's command runs first, on the original sources, and gives all of the host's diagnostics.
/// It then runs again with glue in place of each marked source. Both write the real outputs, from
/// inputs of the same stem, so side files such as coverage notes get the names that users expect.
class Wrapper {
public:
  explicit Wrapper(Compilation &compilation)
      : compilation(compilation), invocation(compilation.invocation), linkFlags(compilation),
        finalArguments(invocation.words()) {}

  Wrapper(const Wrapper &) = delete;
  Wrapper &operator=(const Wrapper &) = delete;

  // A plain object that outlived a failure would look up to date to the next `make`.
  ~Wrapper() {
    for (const std::string &output : unfinishedOutputs)
      removeOutput(output);
  }

  int run() {
    int status = compile();
    if (status == 0 && invocation.stage() == Stage::Link)
      status = completeLink();
    if (status == 0)
      unfinishedOutputs.clear();
    return status;
  }

private:
  int compile() {
    const std::vector<const Input *> sources = invocation.sources();
    if (sources.empty())
      return compileWithoutSources();

    const WrapperOptions &options = compilation.options;
    const bool suspected = options.wholeProgram || options.libraries || options.report ||
                           options.strict ||
                           std::any_of(sources.begin(), sources.end(), [&](const Input *source) {
                             return looksMarked(invocation, compilation.readablePath(*source));
                           });
    if (suspected)
      return compileMarked(std::nullopt);
    const IncludeWatch watch(invocation, compilation.temporaries);
    if (!watch.isComplete())
      return compileMarked(std::nullopt);

    expectOutputs(sources);
    Outcome plain = driver::run(originalCommand(watch.options()));
    if (!watch.sawMark(plain)) {
      unfinishedOutputs.clear();
      return plain.replay();
    }
    // Anything that it printed may be about our pragmas.
    const bool reusable = plain.succeeded() && plain.errors.empty();
    return compileMarked(reusable ? std::optional(plain) : std::nullopt);
  }

  /// Links, assembles, or precompiles a header.
  int compileWithoutSources() {
    const auto inputs = invocation.inputs();
    if (std::none_of(inputs.begin(), inputs.end(),
                     [](const Input *input) { return input->kind == InputKind::Header; })) {
      Command command = compilation.hostCommand(withLinkFlags(invocation.words()));
      command.capture = false;
      return driver::run(command).replay();
    }
    Outcome outcome = driver::run(originalCommand({}));
    if (contains(outcome.errors, "unknown-pragmas") && contains(outcome.errors, "tornado"))
      outcome = driver::run(originalCommand({ignoreOurPragmas}));
    return outcome.replay();
  }

  int compileMarked(std::optional<Outcome> plain) {
    expectOutputs(invocation.sources());
    std::optional<Process> plainRun;
    if (!plain)
      plainRun.emplace(originalCommand({ignoreOurPragmas}));
    std::vector<MarkedSource> marked = translateSources();
    if (plainRun)
      plain = plainRun->wait();

    if (marked.empty()) {
      if (plainRun && sawUnfamiliarPragma)
        plain = driver::run(originalCommand({}));
      unfinishedOutputs.clear();
      if (plain->succeeded())
        plain->errors += noticesOfUnmarked;
      return plain->replay();
    }
    unfinishedOutputs.clear();
    for (const MarkedSource &source : marked)
      expectOutputs({source.input});
    if (Words silencers = profileSilencers(plain->errors); !silencers.empty()) {
      silencers.emplace_back(ignoreOurPragmas);
      plain = driver::run(originalCommand(silencers));
    }
    if (!plain->succeeded())
      return plain->replay();

    writeAll(STDERR_FILENO, plain->errors + noticesOfUnmarked);
    plain->errors.clear();
    if (!reportTranslations(marked))
      return 1;
    if (marked.empty() || invocation.stage() == Stage::CheckSyntax)
      return plain->replay();
    return compileGlue(marked);
  }

  bool needsTranslation(std::string_view preprocessed) const {
    const WrapperOptions &options = compilation.options;
    return options.wholeProgram || options.automatic || hasMark(preprocessed) ||
           contains(preprocessed, openClTaskEntry) ||
           (options.fromOpenMp && hasPragma(preprocessed, "omp")) ||
           (options.fromOpenAcc && hasPragma(preprocessed, "acc")) ||
           (options.libraries && namesLibraryCall(preprocessed));
  }

  std::vector<MarkedSource> translateSources() {
    std::vector<MarkedSource> marked;
    for (const Input *input : invocation.sources()) {
      // A pipe can be read only once, and the host has it.
      if (!isRegularFile(compilation.readablePath(*input)))
        continue;
      MarkedSource source{input};
      source.outcome = compilation.preprocess(*input, source.view);
      source.preprocessingFailed = !source.outcome.succeeded();
      if (!source.preprocessingFailed) {
        const MappedFile text(source.view.preprocessed);
        source.census = Census(text.text(), compilation.options);
        if (!needsTranslation(text.text())) {
          noticesOfUnmarked += source.census.notices(compilation.showsWarnings()) +
                               source.census.countWithoutKernels(input->path);
          sawUnfamiliarPragma |= hasUnfamiliarPragma(text.text());
          continue;
        }
        source.glue = compilation.temporaries.newPath(fs::path(input->path).stem().string() + ".i");
        source.linkData = compilation.temporaries.newPath("link-data");
        Words extra = {"--link-data=" + source.linkData};
        const auto translate = [&] {
          return compilation.translate(*input, source.view, source.census, "glue", source.glue,
                                       extra);
        };
        source.outcome = translate();
        if (isInternalFault(source.outcome) && !compilation.options.strict) {
          extra.emplace_back("--no-guards");
          source.outcome = translate();
          if (source.outcome.succeeded())
            printWarning("internal fault while guarding '" + input->path +
                         "'; its data is copied at each loop");
        }
      }
      marked.push_back(std::move(source));
    }
    return marked;
  }

  /// Prints what the translator said, and drops the sources that keep their plain objects. Returns
  /// whether the build goes on.
  bool reportTranslations(std::vector<MarkedSource> &marked) const {
    bool goesOn = true;
    for (MarkedSource &source : marked) {
      const std::string name = "'" + source.input->path + "'";
      writeAll(STDERR_FILENO, source.census.notices(compilation.showsWarnings()));
      if (source.preprocessingFailed) {
        goesOn &= tolerateFault("cannot preprocess " + name, source.outcome);
      } else if (isInternalFault(source.outcome)) {
        const std::string fault = describeFault(source.outcome, "translating " + name);
        goesOn &= tolerateFault(fault, source.outcome);
        writeAll(STDERR_FILENO, source.census.countWithoutKernels(source.input->path));
        if (source.census.takesLoops()) {
          giveUp(source, reasonFor(fault, source.outcome));
          source.outcome = {};
        }
      } else {
        writeAll(STDERR_FILENO, source.outcome.errors);
        goesOn &= source.outcome.succeeded();
      }
    }
    std::erase_if(marked, [&](const MarkedSource &source) {
      return !source.outcome.succeeded() || plainObjectReason(invocation, source.view);
    });
    return goesOn;
  }

  int compileGlue(const std::vector<MarkedSource> &marked) {
    linkFlags.expectLoops();
    Words arguments = glueArguments(marked), joining;
    for (const MarkedSource &source : marked)
      if (!MappedFile(source.linkData).text().empty())
        joining.push_back(source.linkData);
    // The plain link has shown which other objects take part, so the glue is compiled only once.
    isFinished = invocation.stage() == Stage::Link && !joining.empty() && canFinish();
    if (isFinished && !finishProgram(arguments, joining))
      return 1;
    Outcome outcome = driver::run(compilation.hostCommand(withLinkFlags(arguments)));
    if (!outcome.succeeded()) {
      const std::string fault = "internal fault while compiling the code generated for '" +
                                marked.front().input->path + "'";
      if (!tolerateFault(fault, outcome))
        return 1;
      for (const MarkedSource &source : marked)
        giveUp(source, reasonFor(fault, outcome));
      isFinished = false;
      arguments = glueArguments(marked);
      outcome = driver::run(compilation.hostCommand(withLinkFlags(arguments)));
    }
    if (outcome.succeeded())
      finalArguments = arguments;
    else
      outcome = driver::run(originalCommand({ignoreOurPragmas}));
    if (outcome.succeeded())
      outcome.errors.clear();
    return outcome.replay();
  }

  Words glueArguments(const std::vector<MarkedSource> &marked) const {
    // Glue moves the loops that stay on the host, and a short one that comes to cross a line of the
    // cache can take half as long again. The user's own choice comes later, and so prevails.
    Words words = {"-falign-loops=64"};
    // Guards multiply a function's blocks, and gcc's global elimination of subexpressions takes
    // quadratic time in those. It passes over a function whose tables would exceed these kilobytes.
    const HostView &host = marked.front().view;
    if (!host.number("__clang__") && host.number("__GNUC__") >= 11)
      words.emplace_back("--param=max-gcse-memory=8192");
    for (const Argument &argument : invocation.arguments()) {
      if (!argument.input) {
        if (!(argument.traits & (WritesRecord | NotForGlue)) && argument.name != "-x")
          append(words, argument.words);
        continue;
      }
      const auto source = std::find_if(marked.begin(), marked.end(), [&](const MarkedSource &one) {
        return one.input == &*argument.input;
      });
      if (source != marked.end()) {
        const bool cxx = source->view.language == Language::Cxx;
        append(words, {"-x", cxx ? "c++-cpp-output" : "cpp-output", source->glue, "-x", "none"});
      } else if (invocation.stage() == Stage::Link) {
        const std::string &language = argument.input->languageOption;
        append(words, language == "none"
                          ? argument.words
                          : Words{"-x", language, argument.input->path, "-x", "none"});
      }
    }
    words.emplace_back("-w");
    return words;
  }

  int completeLink() {
    Words additions;
    // The objects say how they were compiled, since a build may drop options when it links.
    if (!isFinished && canFinish() &&
        contains(MappedFile(invocation.linkedFile()).text(), linkDataMark) &&
        !finishProgram(additions, {}))
      return 1;
    if (invocation.has({"-static", "-static-pie"}) && !invocation.has({"-w", "-r"}) &&
        contains(MappedFile(invocation.linkedFile()).text(), "TORNADO-BUNDLE")) {
      printWarning("a static program cannot load OpenCL, so its marked loops stay on the host");
      printNote("--tornado-static links only Tornado's runtime statically");
    }
    if (!linkFlags.discoverLoops() && additions.empty())
      return 0;

    unfinishedOutputs.insert(invocation.linkedFile());
    Words arguments = finalArguments;
    append(arguments, additions);
    arguments.emplace_back("-w");
    const Outcome outcome = driver::run(compilation.hostCommand(withLinkFlags(arguments)));
    return outcome.succeeded() ? 0 : outcome.replay();
  }

  bool canFinish() const {
    return isRegularFile(invocation.linkedFile()) && !linksPartially(invocation);
  }

  /// Makes the object that completes a whole program's kernels, if it needs one, and adds that to
  /// `additions`. Returns whether the build goes on.
  bool finishProgram(Words &additions, const Words &joining) {
    unfinishedOutputs.insert(invocation.linkedFile());
    const std::string activity = "finishing '" + invocation.linkedFile() + "'";
    const std::string source = compilation.temporaries.newPath("tornado-kernels.c");
    const Outcome finishing = compilation.finishProgram(source, joining);
    if (isInternalFault(finishing))
      return tolerateFault(describeFault(finishing, activity), finishing);
    writeAll(STDERR_FILENO, finishing.errors);
    if (!finishing.succeeded() || MappedFile(source).text().empty())
      return finishing.succeeded();

    const std::string object = compilation.temporaries.newPath("tornado-kernels.o");
    const Outcome compiling = driver::run(
        compilation.hostCommand({"-fPIC", "-w", "-c", "-x", "c", source, "-o", object}));
    if (!compiling.succeeded())
      return tolerateFault("internal fault while " + activity, compiling);
    append(additions, {"-Xlinker", object});
    return true;
  }

  /// Reports a failure that is not the user's. Returns whether the build goes on without
  /// offloading.
  bool tolerateFault(const std::string &what, const Outcome &outcome) const {
    if (compilation.options.strict)
      printError(what);
    else
      printWarning(what + "; its marked loops stay on the host");
    printNote(outcome.firstError());
    if (outcome.status == cannotStart)
      printNote("'tornado doctor' says how to mend that");
    return !compilation.options.strict;
  }

  Command originalCommand(const Words &additions) {
    Words arguments = invocation.words();
    append(arguments, additions);
    return compilation.visibleHostCommand(withLinkFlags(std::move(arguments)));
  }

  Words withLinkFlags(Words arguments) const {
    arguments = linkFlags.withWrappers(std::move(arguments));
    append(arguments, linkFlags.words());
    return arguments;
  }

  void expectOutputs(const std::vector<const Input *> &sources) {
    const auto inputs = invocation.inputs();
    for (const Input *source : sources) {
      const auto output = invocation.outputOf(*source);
      // The host refuses `-o input.c`, and that must not cost the user the file.
      if (output && std::none_of(inputs.begin(), inputs.end(), [&](const Input *input) {
            return isSameFile(input->path, *output);
          }))
        unfinishedOutputs.insert(*output);
    }
  }

  Compilation &compilation;
  const Invocation &invocation;
  LinkFlags linkFlags;
  /// The arguments that made the present output.
  Words finalArguments;
  std::set<std::string> unfinishedOutputs;
  /// Whether `finalArguments` has all that a whole program lacked.
  bool isFinished = false;
  /// Whether silencing our pragmas may have cost the user a warning about another one.
  bool sawUnfamiliarPragma = false;
  /// What there is to say of the sources that need no translation.
  std::string noticesOfUnmarked;
};

} // namespace

int runWrapper(Compilation &compilation) {
  if (compilation.invocation.stage() != Stage::Nothing && !isNestedWrapper())
    return Wrapper(compilation).run();
  Command command =
      compilation.host.command(compilation.invocation.words(), compilation.temporaries);
  command.capture = false;
  const int status = run(command).replay();
  if (status == 0)
    stampForCache(compilation);
  return status;
}

} // namespace tornado::driver
