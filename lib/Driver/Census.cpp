#include "tornado/Driver/Census.h"

#include "tornado/Support/LoopCount.h"
#include "tornado/Support/Text.h"

#include <algorithm>

namespace tornado::driver {

namespace {

struct TakingOption {
  Construct::Kind kind;
  bool WrapperOptions::*isGiven;
  const char *flag;
};

constexpr TakingOption takingOptions[] = {
    {Construct::Kind::OpenMp, &WrapperOptions::fromOpenMp, "--tornado-from=openmp"},
    {Construct::Kind::OpenAcc, &WrapperOptions::fromOpenAcc, "--tornado-from=openacc"},
    {Construct::Kind::Algorithm, &WrapperOptions::fromStdPar, "--tornado-from=stdpar"},
    {Construct::Kind::LibraryCall, &WrapperOptions::libraries, "--tornado-libraries"},
};

const TakingOption &optionFor(const Construct &construct) {
  return *std::ranges::find(takingOptions, construct.kind, &TakingOption::kind);
}

bool isLoop(const Construct &construct) { return construct.kind != Construct::Kind::LibraryCall; }

std::string noticeAt(const Construct &construct, const char *severity, const std::string &text) {
  return construct.file + ':' + std::to_string(construct.line) + ": " + severity + ": " + text +
         '\n';
}

std::string passingNotice(const Construct &construct, const char *severity) {
  return noticeAt(construct, severity,
                  "Tornado passed over " + quote(construct.spelling) + "; " +
                      optionFor(construct).flag + " would take it");
}

} // namespace

Census::Census(std::string_view preprocessed, const WrapperOptions &options) : options(options) {
  for (Construct &construct : findConstructs(preprocessed))
    if (construct.kind == Construct::Kind::MisspeltMark)
      misspelt.push_back(std::move(construct));
    else if (construct.kind != Construct::Kind::Mark && !(options.*optionFor(construct).isGiven))
      passedOver.push_back(std::move(construct));
    else if (isLoop(construct))
      taken.push_back(std::move(construct));
}

unsigned Census::loopsPassedOver() const { return std::ranges::count_if(passedOver, isLoop); }

std::string Census::notices(bool showsWarnings) const {
  std::string text;
  for (const Construct &pragma : misspelt)
    if (showsWarnings)
      text += noticeAt(pragma, "warning",
                       "Tornado does not know " + quote(pragma.spelling) +
                           "; did you mean '#pragma tornado'?");
  for (const Construct &construct : passedOver)
    if (options.report)
      text += passingNotice(construct, "remark");
  // Beside loops that are taken, the others may well be meant for the host.
  const auto first = std::ranges::find_if(passedOver, isLoop);
  if (options.strict && !options.report && !options.automatic && showsWarnings && taken.empty() &&
      first != passedOver.end())
    text += passingNotice(*first, "warning");
  return text;
}

std::string Census::countWithoutKernels(const std::string &source) const {
  const LoopCount count{.all = unsigned(taken.size()) + loopsPassedOver()};
  return options.report ? "tornado: remark: " + count.describe(source) + '\n' : "";
}

std::string Census::lostLoopsCode(const std::string &reason, bool isCxx) const {
  std::string notes;
  for (const Construct &loop : taken)
    notes += fill("  tornado_note_lost_loop(${file}, ${line}, ${reason});\n",
                  {{"file", stringLiteral(loop.file)},
                   {"line", std::to_string(loop.line)},
                   {"reason", stringLiteral(reason)}});
  return fill(R"(
# 1 "<tornado>"
extern ${c}__attribute__((__visibility__("default"))) void tornado_note_lost_loop(const char *, unsigned, const char *);
__attribute__((__constructor__)) static void tornado_note_lost_loops(void) {
${notes}}
)",
              {{"c", isCxx ? "\"C\" " : ""}, {"notes", notes}});
}

} // namespace tornado::driver
