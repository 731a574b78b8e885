#include "Source.h"

#include "Dialect.h"
#include "tornado/Support/HostMacros.h"

#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace tornado {
namespace {

/// The compilers spell one header's path in different ways.
std::string realName(StringRef name) {
  SmallString<128> real;
  return llvm::sys::fs::real_path(name, real) ? name.str() : real.str().str();
}

} // namespace

class Source::Callbacks : public PPCallbacks {
public:
  Callbacks(Source &source, bool posesAsHost)
      : source(source), manager(source.manager), identity(source.preprocessor),
        posesAsHost(posesAsHost) {}

  void InclusionDirective(SourceLocation hash, const Token &, StringRef name, bool isAngled,
                          CharSourceRange nameRange, OptionalFileEntryRef file, StringRef,
                          StringRef, const Module *, bool, SrcMgr::CharacteristicKind) override {
    includer = source.bufferOf(manager.getFileID(hash));
    Inclusion inclusion;
    inclusion.directive = {manager.getFileOffset(hash),
                           source.spanOf(manager.getExpansionRange(nameRange)).end};
    inclusion.fileId = source.fileIdOf(file);
    SmallString<128> neighbour = llvm::sys::path::parent_path(manager.getFilename(hash));
    llvm::sys::path::append(neighbour, name);
    if (!isAngled && llvm::sys::fs::exists(neighbour))
      inclusion.neighbourPath = neighbour.str();
    source.stream.buffers[*includer].inclusions.push_back(inclusion);
  }

  void LexedFileChanged(FileID file, LexedFileChangeReason reason, SrcMgr::CharacteristicKind kind,
                        FileID previous, SourceLocation) override {
    if (reason == LexedFileChangeReason::EnterFile) {
      unsigned buffer = source.bufferOf(file);
      if (includer)
        source.stream.buffers[*includer].inclusions.back().buffer = buffer;
      if (SrcMgr::isSystem(kind) && (source.toolchainFiles.contains(previous) ||
                                     isToolchainHeader(source.stream.buffers[buffer].path)))
        source.toolchainFiles.insert(file);
    }
    SourceLocation start = manager.getLocForStartOfFile(file);
    if (posesAsHost && file != source.preprocessor.getPredefinesFileID())
      identity.present(!source.toolchainFiles.contains(file), start);
  }

private:
  Source &source;
  SourceManager &manager;
  CompilerIdentity identity;
  bool posesAsHost;
  std::optional<unsigned> includer;
};

Source::Source(Preprocessor &preprocessor, bool posesAsHost)
    : preprocessor(preprocessor), manager(preprocessor.getSourceManager()) {
  if (posesAsHost)
    restoreGccBuiltins(preprocessor);
  preprocessor.addPPCallbacks(std::make_unique<Callbacks>(*this, posesAsHost));
  preprocessor.setTokenWatcher([this](const Token &token) {
    if (!token.isAnnotation() && token.isNot(tok::eof))
      seen.push_back(token);
  });
  installPragmaHandler(preprocessor, seen, log);
  recordDirectives(preprocessor, seen, log.directives);
}

unsigned Source::fileIdOf(OptionalFileEntryRef file) { return file ? file->getUID() + 1 : 0; }

unsigned Source::bufferOf(FileID file) {
  auto [entry, isNew] = buffers.try_emplace(file, stream.buffers.size());
  if (isNew) {
    SourceBuffer &buffer = stream.buffers.emplace_back();
    buffer.path = manager.getBufferName(manager.getLocForStartOfFile(file));
    buffer.text = manager.getBufferData(file);
    buffer.fileId = fileIdOf(manager.getFileEntryRefForID(file));
  }
  return entry->second;
}

unsigned Source::nameIndex(const std::string &name) {
  auto [entry, isNew] = nameIndices.try_emplace(name);
  if (isNew) {
    auto [real, isNewFile] = realNameIndices.try_emplace(realName(name), stream.fileNames.size());
    if (isNewFile)
      stream.fileNames.push_back(name);
    entry->second = real->second;
  }
  return entry->second;
}

Span Source::spanOf(CharSourceRange range) const {
  std::size_t end = manager.getFileOffset(range.getEnd());
  if (range.isTokenRange())
    end += Lexer::MeasureTokenLength(range.getEnd(), manager, preprocessor.getLangOpts());
  return {manager.getFileOffset(range.getBegin()), end};
}

bool Source::isLive(const Directive &directive) const {
  if (directive.isOpenAcc)
    return usesOpenAcc();
  return usesOpenMp() || (obeysOnlySimd(directive) && directive.clauses.front().name == "simd");
}

bool Source::obeysOnlySimd(const Directive &directive) const {
  return !directive.isOpenAcc && directive.isLoop() && directive.hasAny({"simd", "loop"}) &&
         !usesOpenMp() && preprocessor.isMacroDefined(simdMacro);
}

bool Source::isUserCode(SourceLocation location) const {
  if (location.isInvalid())
    return false;
  FileID file = manager.getFileID(manager.getExpansionLoc(location));
  if (!filesWithPragmas.contains(file) &&
      manager.isInSystemHeader(manager.getLocForEndOfFile(file)))
    return false;
  return file != preprocessor.getPredefinesFileID();
}

bool Source::isCompared(SourceLocation location) const {
  FileID file =
      location.isValid() ? manager.getFileID(manager.getExpansionLoc(location)) : FileID();
  return buffers.contains(file) && file != preprocessor.getPredefinesFileID() &&
         (!toolchainFiles.contains(file) || filesWithPragmas.contains(file));
}

void Source::addToken(const Token &token) {
  SourceLocation location = token.getLocation();
  CharSourceRange range = manager.getExpansionRange(location);
  PresumedLoc presumed = manager.getPresumedLoc(range.getBegin());
  tokenIndices[location] = stream.tokens.size();
  SourceToken &added = stream.tokens.emplace_back();
  added.spelling = preprocessor.getSpelling(token);
  added.file = nameIndex(presumed.getFilename());
  added.line = presumed.getLine();
  added.isIdentifier = token.is(tok::identifier);
  added.isFromMacro = location.isMacroID();
  SourceLocation spelling = manager.getSpellingLoc(location);
  if (added.isFromMacro && manager.isWrittenInScratchSpace(spelling))
    spelling = manager.getSpellingLoc(manager.getImmediateMacroCallerLoc(location));
  added.isFromSystem = manager.isInSystemMacro(location) && !isCompared(spelling);
  added.buffer = bufferOf(manager.getFileID(range.getBegin()));
  added.span = spanOf(range);
}

void Source::finish(std::string_view hostOutput) {
  hostText = hostOutput;
  for (const Pragma &pragma : log.pragmas) {
    FileID file = manager.getFileID(manager.getExpansionLoc(pragma.keyword));
    filesWithPragmas.insert(file);
    SourceBuffer &buffer = stream.buffers[bufferOf(file)];
    if (pragma.isDirective)
      buffer.pragmaLines.push_back(
          spanOf(CharSourceRange::getCharRange(pragma.introducer, pragma.end)));
    else
      buffer.pragmaMacros.push_back(spanOf(manager.getExpansionRange(pragma.keyword)));
  }

  FileID lastFile;
  bool isWanted = false;
  for (const Token &token : seen) {
    SourceLocation location = manager.getExpansionLoc(token.getLocation());
    if (FileID file = manager.getFileID(location); file != lastFile) {
      lastFile = file;
      isWanted = isCompared(location);
    }
    if (isWanted)
      addToken(token);
  }

  llvm::StringSet<> toolchainNames;
  for (FileID file : toolchainFiles)
    toolchainNames.insert(realName(stream.buffers[bufferOf(file)].path));
  HostTokens host =
      readHostTokens(hostOutput,
                     [&](const std::string &name, bool isSystem,
                         bool isIncluderWanted) -> std::optional<unsigned> {
                       std::string real = realName(name);
                       bool isToolchains =
                           toolchainNames.contains(real) ||
                           (isSystem && (!isIncluderWanted || isToolchainHeader(name)));
                       if (realNameIndices.contains(real) || !isToolchains)
                         return nameIndex(name);
                       return std::nullopt;
                     });
  differences = align(stream, host);
  // gcc spells this with a hyphen.
  hostIsClang = hostOutput.substr(0, 8192).find("\"<command line>\"") != std::string_view::npos;
  hostMarks = std::move(host.marks);
  IgnoredExtensions ignored = findIgnoredExtensions(*this, host, preprocessor);
  llvm::append_range(differences, ignored.differences);
  mayEndFastMath = ignored.mayEndFastMath;
  mayEndContraction = ignored.mayEndContraction;

  for (const Directive &directive : log.directives)
    if (std::optional<unsigned> token = tokenAfter(directive)) {
      directives.emplace(*token, &directive);
      SourceLocation start = manager.getExpansionLoc(directive.introducer);
      if ((directive.isLoop() || directive.has("teams")) &&
          bufferOf(manager.getFileID(start)) == stream.tokens[*token].buffer)
        stream.tokens[*token].directiveOffset = manager.getFileOffset(start);
    }
}

std::optional<unsigned> Source::tokenAt(SourceLocation location) const {
  auto found = tokenIndices.find(location);
  return found == tokenIndices.end() ? std::nullopt : std::optional(found->second);
}

std::optional<unsigned> Source::tokenAfter(const Directive &directive) const {
  return directive.position < seen.size() ? tokenAt(seen[directive.position].getLocation())
                                          : std::nullopt;
}

SmallVector<const Directive *, 1> Source::directivesBefore(unsigned token) const {
  return SmallVector<const Directive *, 1>(
      llvm::make_second_range(llvm::make_range(directives.equal_range(token))));
}

SmallVector<const Directive *> Source::directivesIn(SourceRange range) const {
  std::optional<TokenRange> tokens = tokensOf(range);
  if (!tokens)
    return {};
  return SmallVector<const Directive *>(llvm::make_second_range(llvm::make_range(
      directives.upper_bound(tokens->first), directives.upper_bound(tokens->last))));
}

bool Source::hasClause(StringRef name) const {
  return llvm::any_of(llvm::make_second_range(directives),
                      [&](const Directive *directive) { return directive->has(name); });
}

std::optional<TokenRange> Source::tokensOf(SourceRange range) const {
  if (range.isInvalid())
    return std::nullopt;
  std::optional<unsigned> first = tokenAt(range.getBegin()), last = tokenAt(range.getEnd());
  // The parser splits `>>`, and gives the halves locations of their own.
  if (!last)
    last = tokenAt(manager.getExpansionLoc(range.getEnd()).getLocWithOffset(-1));
  if (!last)
    last = tokenAt(manager.getExpansionLoc(range.getEnd()));
  if (!first || !last || *last < *first)
    return std::nullopt;
  return TokenRange{*first, *last};
}

std::string Source::textOf(SourceRange range) const {
  std::string text;
  if (std::optional<TokenRange> tokens = tokensOf(range))
    for (unsigned token = tokens->first; token <= tokens->last; ++token)
      text += (text.empty() ? "" : " ") + stream.tokens[token].spelling;
  return text;
}

Place Source::placeOf(SourceLocation location) const {
  PresumedLoc presumed = manager.getPresumedLoc(manager.getFileLoc(location));
  if (presumed.isInvalid())
    return {};
  return {presumed.getFilename(), presumed.getLine(), presumed.getColumn()};
}

} // namespace tornado
