#include "DataSharing.h"

#include "LoopShape.h"
#include "Mentions.h"
#include "Reach.h"
#include "ThreadChunks.h"
#include "tornado/Support/Refusal.h"
#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

/// Whether making one does nothing but set its own members.
bool isSelfContained(const CXXConstructorDecl *constructor) {
  if (!constructor || constructor->isTrivial() || constructor->isConstexpr())
    return constructor;
  const auto *definition = cast_or_null<CXXConstructorDecl>(constructor->getDefinition());
  auto reachesOut = [](Stmt *code) {
    return anyPart(code, [](Stmt *part) {
      const auto *variable = dyn_cast_or_null<VarDecl>(declarationNamedBy(part));
      const auto *member = dyn_cast<CXXConstructExpr>(part);
      return isa<CallExpr, CXXNewExpr>(part) ||
             (variable && variable->hasGlobalStorage() &&
              !variable->getType().isConstQualified()) ||
             (member && !isSelfContained(member->getConstructor()));
    });
  };
  return definition && definition->getBody() && !reachesOut(definition->getBody()) &&
         llvm::none_of(definition->inits(), [&](const CXXCtorInitializer *initialiser) {
           auto *byDefault = dyn_cast<CXXDefaultInitExpr>(initialiser->getInit());
           return reachesOut(byDefault ? byDefault->getExpr() : initialiser->getInit());
         });
}

class SharingFinder {
public:
  SharingFinder(const Directive &directive, Stmt *loop, const FunctionDecl &function,
                const Surroundings &surroundings, const Source &source)
      : directive(directive), loop(loop), function(function), surroundings(surroundings),
        source(source), context(function.getASTContext()) {}

  DataSharing run() {
    refuseMembers();
    for (Stmt *collapsed : collapsedLoops(loop, directive.collapseCount()))
      counters.insert(counterOf(collapsed));
    for (VarDecl *variable : outsideVariablesOf(loop))
      classify(variable);
    return std::move(sharing);
  }

private:
  [[noreturn]] void refuse(const std::string &cause) const {
    throw Refusal{Reason::OtherConstruct, source.placeOf(directive.keyword), cause};
  }

  void refuseMembers() const {
    anyPart(loop, [&](Stmt *part) {
      const ValueDecl *member = isa<MemberExpr>(part) ? declarationNamedBy(part) : nullptr;
      const Clause *clause =
          member ? directive.listing(
                       *member, {"private", "firstprivate", "lastprivate", "linear", "reduction"})
                 : nullptr;
      if (clause && !(clause->name == "reduction" &&
                      onlyAccumulates(*member, llvm::join(clause->beforeColon(), ""), loop)))
        refuse("each thread has its own copy of the member " + quote(member->getNameAsString()));
      return false;
    });
  }

  void classify(VarDecl *variable) {
    auto listed = [&](StringRef clause) { return directive.listing(*variable, {clause}); };
    if (const Clause *reduction = listed("reduction"))
      addReduction(variable, llvm::join(reduction->beforeColon(), ""));
    else if (const Clause *linear = listed("linear"))
      checkLinear(variable, *linear);
    else if (listed("lastprivate"))
      checkLastValue(variable, listed("firstprivate"));
    else if (listed("private"))
      addPrivate(variable);
    else if (listed("firstprivate"))
      addFirstPrivate(variable);
    else if (counters.contains(variable))
      addCounter(variable);
    else if (directive.isOpenAcc)
      addByOpenAccDefault(variable);
    else
      addByOpenMpDefault(variable);
  }

  void addReduction(VarDecl *variable, StringRef op) {
    std::optional<ClauseReduction> reduction = matchReduction(variable, op, loop);
    if (!reduction && op == "+" && hasOneChunkForEachThread(directive, loop) &&
        (onlyAccumulates(*variable, "max", loop) || onlyAccumulates(*variable, "min", loop)))
      return sharing.sumsOfExtremes.push_back(variable);
    if (!reduction)
      refuse("it does more with " + quote(variable->getName()) + " than accumulate by " +
             quote(op) + ", so the result depends on how threads share the iterations");
    QualType type = variable->getType().getNonReferenceType();
    // Combining turns even an element that no iteration updates into 0 or 1.
    if (reduction->isLogical() && !type->isArithmeticType() &&
        !type->getPointeeOrArrayElementType()->isBooleanType())
      refuse(quote(variable->getName()) + " is an array of numbers under " + quote(op));
    sharing.reductions.push_back(std::move(*reduction));
  }

  /// Each iteration starts from the value that the step gives, whatever the one before it did.
  void checkLinear(VarDecl *variable, const Clause &linear) const {
    if (counters.contains(variable))
      return;
    std::string step = linear.beforeColon().empty() ? "1" : llvm::join(linear.afterColon(), " ");
    SmallVector<Expr *> expressions = topExpressionsOf(loop);
    unsigned steps = llvm::count_if(expressions, [&](Expr *expression) {
      return anyPart(expression, [&](Stmt *part) { return stepOf(part, variable) == step; }) &&
             !anyPart(expression, llvm::IsaPred<AbstractConditionalOperator>);
    });
    unsigned changes = 0;
    anyPart(loop, [&](Stmt *part) {
      changes += llvm::count_if(partsOf(part), [&](Stmt *operand) {
        return isa<DeclRefExpr>(operand) && declarationNamedBy(operand) == variable &&
               !isOnlyRead(variable, part);
      });
      return false;
    });
    if (steps != 1 || changes != 1)
      refuse("its body does not advance " + quote(variable->getName()) + " by its linear step");
  }

  std::string stepOf(const Stmt *statement, const VarDecl *variable) const {
    if (const auto *unary = dyn_cast<UnaryOperator>(statement);
        unary && unary->isIncrementDecrementOp() &&
        declarationNamedBy(unary->getSubExpr()) == variable)
      return unary->isIncrementOp() ? "1" : "- 1";
    const auto *sum = dyn_cast<CompoundAssignOperator>(statement);
    return sum && sum->getOpcode() == BO_AddAssign && declarationNamedBy(sum->getLHS()) == variable
               ? source.textOf(sum->getRHS()->getSourceRange())
               : "";
  }

  /// The original gets the copy of the thread that has the last iteration. Where that iteration
  /// leaves a part alone, the part shows the copy's first value, or one of that thread's.
  void checkLastValue(VarDecl *variable, bool isInitialised) const {
    QualType type = variable->getType().getNonReferenceType();
    if (!type.isTrivialType(context))
      refuse("lastprivate " + quote(variable->getName()) + " has constructors");
    if (isInitialised && !isOnlyRead(variable, loop) &&
        llvm::none_of(topExpressionsOf(loop), [&](Expr *expression) {
          auto *assignment = dyn_cast<BinaryOperator>(expression);
          return assignment && assignment->getOpcode() == BO_Assign &&
                 declarationNamedBy(assignment->getLHS()) == variable &&
                 !mentions(assignment->getRHS(), variable);
        }))
      refuse("the last value of " + quote(variable->getName()) +
             " depends on how threads share the iterations");
  }

  void addPrivate(VarDecl *variable) {
    QualType type = variable->getType().getNonReferenceType();
    if (!type->isConstantSizeType() || !type.isTriviallyCopyableType(context))
      refuse("private " + quote(variable->getName()) +
             " cannot be copied as a fixed number of bytes");
    const CXXRecordDecl *record = context.getBaseElementType(type)->getAsCXXRecordDecl();
    if (record && !record->hasTrivialDefaultConstructor() &&
        (type->isArrayType() || llvm::any_of(record->ctors(), [](const auto *constructor) {
           return constructor->isDefaultConstructor() && !isSelfContained(constructor);
         })))
      refuse("each thread has to construct its own " + quote(variable->getName()));
    sharing.privates.insert(variable);
  }

  void addFirstPrivate(VarDecl *variable) {
    QualType type = variable->getType().getNonReferenceType();
    const CXXRecordDecl *record = context.getBaseElementType(type)->getAsCXXRecordDecl();
    if (record && record->hasDefinition() && source.isUserCode(record->getLocation()) &&
        llvm::any_of(record->ctors(), [](const CXXConstructorDecl *constructor) {
          return constructor->isCopyConstructor() && constructor->isUserProvided();
        }))
      refuse("each thread has to construct its own " + quote(variable->getName()));
    if (!type.isConstQualified() && !isOnlyRead(variable, loop))
      sharing.discarded.insert(variable);
  }

  /// The counter of `simd` and of OpenMP's `loop` ends as it does sequentially.
  void addCounter(VarDecl *variable) {
    bool keepsLast = !directive.isOpenAcc && directive.hasAny({"simd", "loop"});
    bool isInOtherTask = directive.hasAny({"target", "teams", "distribute", "taskloop"}) ||
                         (directive.has("for") && !directive.has("parallel"));
    if (keepsLast && !isInOtherTask)
      return;
    addPrivate(variable);
    if (keepsLast || directive.has("kernels"))
      sharing.unsettled.insert(variable);
  }

  void addByOpenMpDefault(VarDecl *variable) {
    QualType type = variable->getType().getNonReferenceType();
    bool isMapped =
        !type->isPointerType() && (!type->isScalarType() || directive.has("defaultmap") ||
                                   directive.listing(*variable, {"map", "has_device_addr"}));
    const Clause *byDefault = directive.find("default");
    StringRef kind = byDefault ? byDefault->afterColon().front() : StringRef();
    if (directive.listing(*variable, {"shared"}))
      kind = "shared";
    if (kind == "private")
      return addPrivate(variable);
    if (kind == "firstprivate" || (directive.has("target") && !isMapped))
      return addFirstPrivate(variable);
    if (!kind.empty() || !directive.has("taskloop") || directive.has("parallel"))
      return;
    bool isInTask = anyInFunction([&](const Directive &other) {
      return other.has("task") && (other.has("default") ||
                                   other.listing(*variable, {"private", "firstprivate", "shared"}));
    });
    if (isInTask || isThreadsOwn(*variable, surroundings, source))
      addFirstPrivate(variable);
    if (isInTask && sharing.discarded.contains(variable))
      sharing.unsettled.insert(variable);
  }

  void addByOpenAccDefault(VarDecl *variable) {
    auto hasIt = [&](const Directive &other) {
      return other.isOpenAcc && llvm::any_of(other.clauses, [&](const Clause &clause) {
               return !llvm::is_contained({"private", "firstprivate", "reduction", "if", "async"},
                                          clause.name) &&
                      llvm::is_contained(clause.variables(), variable->getName());
             });
    };
    QualType type = variable->getType().getNonReferenceType();
    if (!directive.hasAny({"parallel", "serial"}) || !type->isScalarType() ||
        (hasIt(directive) && !type->isPointerType()))
      return;
    addFirstPrivate(variable);
    // A data region around it, or a `declare`, would make it shared.
    if (sharing.discarded.contains(variable) && llvm::any_of(source.log.directives, hasIt))
      sharing.unsettled.insert(variable);
  }

  bool anyInFunction(llvm::function_ref<bool(const Directive &)> test) const {
    return llvm::any_of(source.directivesIn(function.getBody()->getSourceRange()),
                        [&](const Directive *other) { return test(*other); });
  }

  const Directive &directive;
  Stmt *loop;
  const FunctionDecl &function;
  const Surroundings &surroundings;
  const Source &source;
  const ASTContext &context;
  llvm::SmallPtrSet<const ValueDecl *, 2> counters;
  DataSharing sharing;
};

bool usesOnlyPrivately(Stmt *statement, const VarDecl &variable, const Source &source) {
  if (const Directive *directive = directiveOf(statement, source);
      directive && directive->listing(variable, {"private"}))
    return true;
  return declarationNamedBy(statement) != &variable &&
         llvm::all_of(partsOf(statement),
                      [&](Stmt *part) { return usesOnlyPrivately(part, variable, source); });
}

} // namespace

DataSharing findDataSharing(const Directive &directive, Stmt *loop, const FunctionDecl &function,
                            const Surroundings &surroundings, const Source &source) {
  return SharingFinder(directive, loop, function, surroundings, source).run();
}

DataSharing sharingOfSimdPart(const Directive &directive, Stmt *loop, const FunctionDecl &function,
                              const Source &source) {
  Directive part = directive;
  std::erase_if(part.clauses, [](const Clause &clause) {
    return !llvm::is_contained({"collapse", "private", "lastprivate", "linear", "reduction"},
                               clause.name);
  });
  part.clauses.push_back({"simd", {}});
  return findDataSharing(part, loop, function, {}, source);
}

bool isThreadPrivate(const NamedDecl &variable, const Source &source) {
  return llvm::any_of(source.log.directives, [&](const Directive &directive) {
    return source.isLive(directive) && directive.listing(variable, {"threadprivate"});
  });
}

bool isThreadsOwn(const VarDecl &variable, const Surroundings &surroundings, const Source &source) {
  for (auto [outer, first] : llvm::reverse(surroundings)) {
    if (outer->listing(variable, {"private", "firstprivate", "reduction"}))
      return true;
    if (!outer->has("parallel"))
      continue;
    const Clause *byDefault = outer->find("default");
    return (byDefault && StringRef(byDefault->afterColon().front()).ends_with("private") &&
            !outer->listing(variable, {"shared"})) ||
           (variable.hasLocalStorage() && source.tokenAt(variable.getLocation()) >= first);
  }
  return variable.hasLocalStorage();
}

bool isPrivateThroughout(const VarDecl &variable, const FunctionDecl &function,
                         const Source &source) {
  return variable.getDeclContext() == &function && !variable.getType()->isReferenceType() &&
         usesOnlyPrivately(function.getBody(), variable, source);
}

const Directive *directiveOf(const Stmt *loop, const Source &source) {
  std::optional<unsigned> token =
      isa<ForStmt, CXXForRangeStmt>(loop) ? source.tokenAt(loop->getBeginLoc()) : std::nullopt;
  if (token)
    for (const Directive *directive : source.directivesBefore(*token))
      if (directive->isLoop())
        return directive;
  return nullptr;
}

} // namespace tornado
