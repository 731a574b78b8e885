// Turns a parsed file into a Unit: a site for each pragma, and IR for each instance of its loop.
#ifndef TORNADO_LIB_FRONTEND_UNITBUILDER_H
#define TORNADO_LIB_FRONTEND_UNITBUILDER_H

#include "Construct.h"
#include "GuardBuilder.h"
#include "tornado/Frontend/Frontend.h"

namespace tornado {

class UnitBuilder {
public:
  UnitBuilder(clang::Sema &sema, Source &source, const FrontendOptions &options, Unit &unit);

  /// Must come before the generator is given the file's own declarations.
  void outlineLoops(clang::CodeGenerator &generator);
  /// Must come after the generator has finished.
  void finish(clang::CodeGenerator &generator);
  /// For when there can be no IR.
  void refuseAll(const Refusal &refusal);

private:
  void addSite(unsigned pragma);
  void describeKernel(Site &site, const MarkedLoop &body) const;
  void nameSites();
  void addFusions();
  void addEnclosures();
  /// For loops that are the same in all instantiations of the first part. `last` ends their text.
  Site *addFusion(const std::vector<unsigned> &parts,
                  const std::vector<const MarkedLoop *> &instances, clang::Stmt *last);
  void addHostOnlySites();
  /// Throws Refusal, and takes the site's token away, if no glue can stand there.
  void checkPlace(Site &site, const Construct &construct) const;
  void outlineSite(unsigned index, clang::CodeGenerator &generator);
  void addRelays();
  /// Does nothing unless each of the sites hands over a copy of the variable.
  void addRelay(const std::string &variable, std::vector<unsigned> sites);
  /// For the functions and variables that a loop reaches. Throws Refusal.
  void checkUses(Site &site, Instance &instance, const MarkedLoop &loop,
                 llvm::ArrayRef<const clang::NamedDecl *> uses) const;

  clang::Sema &sema;
  Source &source;
  const FrontendOptions &options;
  Unit &unit;
  Findings findings;
  std::deque<MarkedLoop> fusions;
  CaptureFinder captureFinder;
  std::optional<GuardBuilder> guards;
  /// For each site, the loop of each instance and what it captures.
  std::vector<std::vector<const MarkedLoop *>> loops;
  std::vector<std::vector<std::vector<CapturedValue>>> captured;
  std::map<unsigned, unsigned> siteOfPragma;
};

} // namespace tornado

#endif
