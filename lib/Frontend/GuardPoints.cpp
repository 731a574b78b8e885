#include "GuardPoints.h"

#include "Captures.h"
#include "Construct.h"
#include "Divergence.h"
#include "HostConstructs.h"
#include "Jumps.h"
#include "Lifetimes.h"
#include "LoopEnd.h"
#include "LoopShape.h"
#include "Mentions.h"
#include "StatementKinds.h"
#include "TeamPragmas.h"
#include "Types.h"

using namespace clang;

namespace tornado {
namespace {

using Kind = GuardPoint::Kind;

GuardedCode opaque(std::string obstacle = "") { return {.obstacle = std::move(obstacle)}; }

class Placer {
public:
  Placer(const Definition &definition, const Reach &reach, const Source &source)
      : definition(definition), reach(reach), source(source), tokens(source.stream.tokens) {
    for (const Difference &difference : source.differences)
      if (definition.body.contains(difference.begin))
        if (std::optional<TokenRange> range = viewsDeclaredAround(difference, source))
          views.push_back(*range);
  }

  GuardPlan run() {
    // One text serves all instances, so a choice that one of them forces holds for the others too.
    std::size_t choices = 0;
    do {
      choices = split.size() + whole.size();
      guards.clear();
      loopEnds.clear();
      plan = {};
      for (instance = 0; instance < definition.instances.size(); ++instance)
        visitFunction(*definition.instances[instance]);
    } while (choices != split.size() + whole.size());
    addProgress();
    for (auto &[place, guard] : guards)
      plan.guards.push_back(std::move(guard));
    return std::move(plan);
  }

private:
  void addProgress() {
    for (const auto &[first, ends] : loopEnds)
      if (const std::optional<LoopEnd> &end = ends.front();
          end && ends.size() == definition.instances.size() && llvm::all_equal(ends)) {
        GuardPoint &point =
            add(Kind::Progress, end->token, Edit::Position::Before, tokens[first].line).point;
        point.operands = end->operands;
        point.mayEndSooner = end->mayComeSooner;
      }
  }

  void visitFunction(FunctionDecl &visited) {
    function = &visited;
    if (!isa<CompoundStmt>(function->getBody()))
      throw Unguardable{"is a coroutine or a 'try' block"};
    jumps.emplace(function->getBody(), source);
    if (jumps->obstacle)
      throw Unguardable{jumps->obstacle};
    requireAligned(definition.body.first);
    if (tokens[definition.body.first].isFromSystem)
      throw Unguardable{"has code from a system header"};
    mayBeBusy = !function->isMain() || jumps->hasLabels;
    visit(function->getBody(), true);
  }

  void requireAligned(unsigned token) const {
    if (!tokens[token].inHostOutput)
      throw Unguardable{"is not the same for Clang as for the host compiler"};
  }

  bool mayPrecedeExpression(unsigned token) const {
    if (tokens[token].spelling == "(")
      return llvm::is_contained({"if", "while", "for", "switch"}, tokens[token - 1].spelling);
    return llvm::is_contained({";", "{", "}", ":", ")", "]", "else", "do", "<%", "%>"},
                              tokens[token].spelling);
  }

  /// Pragmas have no tokens, so this looks through them.
  unsigned firstToken(Stmt *statement) const {
    if (std::optional<unsigned> token = source.tokenAt(statement->getBeginLoc())) {
      // An expanded fold expression starts within its brackets.
      while (isa<Expr>(statement) && !mayPrecedeExpression(*token - 1))
        --*token;
      return *token;
    }
    if (auto *wrapper = dyn_cast<IfStmt>(statement); wrapper && wrapper->getElse())
      return firstToken(wrapper->getElse());
    if (auto *attributed = dyn_cast<AttributedStmt>(statement))
      return firstToken(attributed->getSubStmt());
    throw Unguardable{"has code from a system header"};
  }

  unsigned lastToken(Stmt *statement) const {
    std::optional<unsigned> last = lastTokenOf(statement, source);
    if (!last)
      throw Unguardable{"has code from a system header"};
    return std::min(*last, definition.body.last);
  }

  PlacedGuard &add(Kind kind, unsigned token, Edit::Position position, unsigned line,
                   unsigned order = 0) {
    requireAligned(token);

    PlacedGuard &guard = guards[{token, position == Edit::Position::After, kind, order}];
    guard.point.kind = kind;
    guard.point.token = token;
    guard.point.position = position;
    guard.point.line = line;
    guard.point.isInTimeLoop = kind != Kind::Once && (isInTimeLoop || definition.isRepeated);
    guard.code.resize(definition.instances.size());
    return guard;
  }

  /// Puts a guard for `code` before the statement.
  void guard(Stmt *statement, Kind kind, GuardedCode code) {
    if (code.statement && (!mayBeBusy || !touchesMemory(code.statement)))
      return;
    if (code.statement && resistsOutlining(code.statement))
      code = opaque();
    unsigned first = firstToken(statement);
    if (llvm::any_of(views, [&](TokenRange range) { return range.contains(first); }))
      return;
    PlacedGuard &placed = add(statement, kind);
    placed.point.leadsToLoops |= reach.leadsToLoops(statement);
    placed.code[instance] = std::move(code);
  }

  PlacedGuard &add(Stmt *statement, Kind kind, unsigned order = 0) {
    unsigned first = firstToken(statement);
    const SourceToken &token = tokens[first];
    // After the token before, the guard stays clear of macro calls and of all pragmas.
    bool isPlain = !token.isFromMacro && !token.hostPragma && !token.followsOpenMp &&
                   !token.followsOpenAcc && source.tokenAt(statement->getBeginLoc());
    isPlain |= entered.contains(first);
    return add(kind, first - !isPlain, isPlain ? Edit::Position::Before : Edit::Position::After,
               token.line, order);
  }

  /// The initialisers of static variables need their guard only until they have once ended.
  void guardOnce(Stmt *declarations) {
    PlacedGuard &before = add(declarations, Kind::Once);
    Stmt *copy = asLocalDeclaration(declarations, *function);
    before.code[instance] = copy && !resistsOutlining(copy)
                                ? GuardedCode{copy}
                                : opaque("the host initialises a static variable");
    before.point.name = std::to_string(firstToken(declarations));
    add(Kind::OnceEnd, lastToken(declarations), Edit::Position::After, before.point.line)
        .point.name = before.point.name;
  }

  void guardValue(Stmt *statement, Kind kind, Expr *value) {
    if (value)
      guard(statement, kind, {value, true});
  }

  void visit(Stmt *statement, bool inBlock) {
    Kind kind = inBlock ? Kind::InBlock : Kind::Alone;
    if (!statement)
      return;
    if (std::optional<MarkedLoop> marked = asMarkedLoop(statement))
      return visitMarkedLoop(statement, *marked, kind);
    if (std::optional<MarkedLoop> schedule = asSchedule(statement))
      return visitSchedule(*schedule);
    if (!source.tokenAt(statement->getBeginLoc()) && !isa<AttributedStmt>(statement) &&
        source.log.locations.contains(statement->getBeginLoc()))
      return visit(isa<IfStmt>(statement) ? cast<IfStmt>(statement)->getElse() : nullptr, inBlock);

    unsigned first = firstToken(statement);
    bool isBody = statement == function->getBody();
    mayBeBusy |= !isBody && !mayBeBusy && reach.leadsToLoops(statement);
    if (!isBody && whole.contains(first))
      return visitOpaque(statement, kind);
    if (!isBody && hasTeamPragma({first, first}, source) && !entered.contains(first))
      return visitTeamStatement(statement, kind);
    if (auto *block = dyn_cast<CompoundStmt>(statement); block && !tokens[first].isFromSystem)
      return visitBlock(*block);
    if (isa<LabelStmt, SwitchCase, AttributedStmt>(statement))
      return visit(partsOf(statement).back(), inBlock);
    if (auto *attempt = dyn_cast<CXXTryStmt>(statement))
      return visitTry(*attempt, kind);
    if (std::optional<Control> control = asControl(statement);
        control && !tokens[first].isFromSystem) {
      if (!control->isLoop || reach.leadsToLoops(statement) || isTiedToSurroundings(statement))
        split.insert(first);
      if (split.contains(first))
        return visitControl(statement, *control, kind);
    }
    visitWhole(statement, kind, {first, lastToken(statement)});
  }

  void visitTeamStatement(Stmt *statement, Kind kind) {
    TokenRange range{firstToken(statement), lastToken(statement)};
    TeamRole role = roleAt(range.first, statement);
    if (role == TeamRole::Unknown || role == TeamRole::SharedLoop)
      return visitHostConstruct(statement, kind);
    if (role == TeamRole::Region && !reach.leadsToLoops(statement))
      return visitOpaque(statement, kind);
    if (role == TeamRole::Atomic)
      return guard(statement, kind, {statement});
    if (role == TeamRole::Region) {
      plan.startsTeam = true;
      guardCopies(statement);
      add(Kind::Fork, range.first - 1, Edit::Position::After, tokens[range.first].line);
      add(Kind::TeamBegin, range.first, Edit::Position::Before, tokens[range.first].line);
      add(Kind::TeamEnd, range.last, Edit::Position::After, tokens[range.last].line, range.first);
    }
    llvm::SaveAndRestore inRegion(isInRegion, isInRegion || role == TeamRole::Region);
    entered.insert(range.first);
    visit(statement, isStandalone(role) && kind == Kind::InBlock);
    entered.erase(range.first);
  }

  void visitHostConstruct(Stmt *statement, Kind kind) {
    unsigned first = firstToken(statement);
    if (reach.leadsToLoops(statement) || !reachesWhatOneThreadWould(first, statement, source))
      return visitOpaque(statement, kind);
    const Directive &directive = *source.directivesBefore(first).back();
    if (directive.has("target"))
      noteMapping(first);
    plan.meetsTeam |= !isInRegion && !directive.isRegion();
    guard(statement, kind, {.statement = statement, .isThreaded = true});
  }

  /// Stands in for the launch of a loop that gets no kernel.
  void guardInCaseOfRefusal(Stmt *statement, const MarkedLoop &marked, Kind kind) {
    unsigned first = firstToken(statement);
    bool isThreaded = hasTeamPragma({first, lastToken(statement)}, source);
    bool canBeFollowed = bodyOfFor(marked.loop) && !reach.leadsToLoops(marked.loop) &&
                         !resistsOutlining(marked.loop) &&
                         (!isThreaded || reachesWhatOneThreadWould(first, marked.loop, source));
    PlacedGuard &placed = add(statement, kind, /*order=*/1);
    placed.point.markedLoop = first;
    placed.code[instance] =
        canBeFollowed ? GuardedCode{.statement = marked.loop, .isThreaded = isThreaded} : opaque();
  }

  static bool isStandalone(TeamRole role) {
    return role == TeamRole::AfterWait || role == TeamRole::AfterMapping;
  }

  void noteMapping(unsigned token) {
    plan.mapsForOpenMp |= tokens[token].followsOpenMp && source.usesOpenMp();
    plan.mapsForOpenAcc |= tokens[token].followsOpenAcc && source.usesOpenAcc();
  }

  /// Also notes what the function's frame needs for it.
  TeamRole roleAt(unsigned token, Stmt *statement) {
    TeamRole role = teamRoleAt(token, statement, source);
    if (role == TeamRole::DataRegion || role == TeamRole::AfterMapping) {
      noteMapping(token);
      return role;
    }
    plan.meetsTeam |= !isInRegion && role != TeamRole::Unknown && role != TeamRole::Region &&
                      role != TeamRole::SharedLoop;
    return role;
  }

  /// A region reads its `firstprivate` variables before its threads start.
  void guardCopies(Stmt *region) {
    ASTContext &context = function->getASTContext();
    const Directive &directive = *source.directivesBefore(firstToken(region)).back();
    SmallVector<Stmt *> reads;
    for (VarDecl *variable : outsideVariablesOf(region))
      if (!variable->hasLocalStorage() && directive.listing(*variable, {"firstprivate"})) {
        SourceLocation place = region->getBeginLoc();
        QualType type = variable->getType().getUnqualifiedType();
        Expr *value =
            ImplicitCastExpr::Create(context, type, CK_LValueToRValue,
                                     DeclRefExpr::Create(context, {}, {}, variable, false, place,
                                                         variable->getType(), VK_LValue),
                                     nullptr, VK_PRValue, {});
        auto *copy = VarDecl::Create(context, function, place, place, variable->getIdentifier(),
                                     type, nullptr, SC_None);
        copy->setInit(value);
        reads.push_back(new (context) DeclStmt(DeclGroupRef(copy), place, place));
      }
    if (!reads.empty())
      add(region, Kind::BeforeFork).code[instance] = {
          CompoundStmt::Create(context, reads, {}, region->getBeginLoc(), region->getBeginLoc())};
  }

  void visitWhole(Stmt *statement, Kind kind, TokenRange range) {
    if (hasTeamPragma({range.first + entered.contains(range.first), range.last}, source) ||
        anyPart(statement, [](Stmt *part) { return asMarkedLoop(part) || asSchedule(part); }))
      return visitOpaque(statement, kind);
    if (auto *exit = dyn_cast<ReturnStmt>(statement))
      return guardValue(statement, kind, exit->getRetValue());
    if (!isa<DeclStmt>(statement))
      return guard(statement, kind, {statement});
    ASTContext &context = function->getASTContext();
    SmallVector<VarDecl *> variables = variablesOf(statement);
    bool isEachTime = !writtenSizesOf(statement).empty() ||
                      llvm::any_of(variables, std::mem_fn(&VarDecl::hasLocalStorage));
    if (!isEachTime && llvm::none_of(variables, [&](VarDecl *variable) {
          return variable->hasInit() && context.getLangOpts().CPlusPlus &&
                 !variable->hasConstantInitialization();
        }))
      return;
    if (!isEachTime && kind == Kind::InBlock && !variables[0]->getTLSKind())
      return guardOnce(statement);
    guard(statement, kindFor(statement, kind), {statement});
  }

  Kind kindFor(Stmt *statement, Kind kind) const {
    return isa<DeclStmt>(statement) && !function->getASTContext().getLangOpts().CPlusPlus
               ? Kind::Declaration
               : kind;
  }

  /// Everything comes back to the host before it, and its marked loops leave nothing on a device.
  void visitOpaque(Stmt *statement, Kind kind) {
    unsigned first = firstToken(statement);
    if (jumps->enter({first, lastToken(statement)}))
      throw Unguardable{"jumps into a statement that cannot be guarded"};
    whole.insert(first);
    guard(statement, kindFor(statement, kind),
          opaque(hasTeamPragma({first, lastToken(statement)}, source) ? constructOnHost : ""));
  }

  void visitBlock(CompoundStmt &block) {
    unsigned last = lastToken(&block);
    if (hasTeamPragma({last, last}, source) && !isStandalone(roleAt(last, nullptr)))
      throw Unguardable{"has a block that ends with an OpenMP or OpenACC pragma"};
    for (Stmt *statement : block.body()) {
      visit(statement, true);
      while (isa<LabelStmt, SwitchCase>(statement))
        statement = partsOf(statement).back();
      if (isa<DeclStmt>(statement))
        addLives(statement, last);
    }
  }

  void addLives(Stmt *declarations, unsigned scopeEnd) {
    unsigned last = lastToken(declarations);
    SmallVector<VarDecl *> variables = variablesOf(declarations);
    llvm::erase_if(variables, [](VarDecl *variable) { return !variable->hasLocalStorage(); });
    for (auto [order, variable] : llvm::enumerate(variables)) {
      bool canBeNamed = variable->getIdentifier() && variable->getStorageClass() != SC_Register &&
                        !variable->getType()->isReferenceType();
      if (!runsCodeAtEnd(variable) && !(canBeNamed && holdsArray(variable->getType())))
        continue;
      if (jumps->enter({last + 1, scopeEnd})) {
        if (runsCodeAtEnd(variable))
          throw Unguardable{"jumps past a variable that has a cleanup"};
        continue;
      }
      PlacedGuard &life =
          add(Kind::Life, last, Edit::Position::After, tokens[scopeEnd].line, order);
      life.code[instance] = endOf(*variable);
      life.point.name = canBeNamed ? variable->getNameAsString() : "";
      life.point.hasSiblings |= llvm::count_if(variables, runsCodeAtEnd) > 1;
      life.point.mayBeReturned |= anyPart(
          function->getBody(), [own = variable](Stmt *part) { return returns(part, *own); });
      life.point.mayEndOtherwise |=
          scopeEnd != definition.body.last || mayEndUnreturned(*variable, *function);
    }
  }

  void visitTry(CXXTryStmt &attempt, Kind kind) {
    for (unsigned index = 0; index < attempt.getNumHandlers(); ++index)
      if (VarDecl *caught = attempt.getHandler(index)->getExceptionDecl();
          caught && caught->getType()->isRecordType())
        return visitOpaque(&attempt, kind);
    visit(attempt.getTryBlock(), true);
    for (unsigned index = 0; index < attempt.getNumHandlers(); ++index) {
      // The exception, whose type may be any, is destroyed when its handler ends.
      Stmt *handler = attempt.getHandler(index)->getHandlerBlock();
      add(Kind::Life, firstToken(handler), Edit::Position::After, tokens[lastToken(handler)].line)
          .code[instance] = opaque("the host ends a 'catch' block");
      visit(handler, true);
    }
  }

  void visitControl(Stmt *statement, const Control &control, Kind kind) {
    // What is declared in the head can be guarded only from before the statement, and only once.
    SmallVector<Stmt *> head;
    auto *rangeFor = dyn_cast<CXXForRangeStmt>(statement);
    if (control.initialiser)
      head.push_back(control.initialiser);
    if (rangeFor)
      head.append({rangeFor->getRangeStmt(), rangeFor->getBeginStmt(), rangeFor->getEndStmt()});
    if (control.variable && !control.isLoop)
      head.push_back(isa<IfStmt>(statement)
                         ? cast<IfStmt>(statement)->getConditionVariableDeclStmt()
                         : cast<SwitchStmt>(statement)->getConditionVariableDeclStmt());
    bool hasCleanup = llvm::any_of(
        head, [](Stmt *part) { return llvm::any_of(variablesOf(part), runsCodeAtEnd); });
    if (hasCleanup ||
        (control.variable && (control.isLoop || !control.variable->getType()->isScalarType())) ||
        (rangeFor && !stepsWithoutReading(*rangeFor)) ||
        (control.isLoop && tokens[firstToken(statement)].hostPragma &&
         !entered.contains(firstToken(statement))) ||
        llvm::any_of(control.bodies, [](Stmt *body) { return isa_and_nonnull<DeclStmt>(body); }))
      return visitOpaque(statement, kind);

    if (!head.empty())
      guard(statement, kind,
            {CompoundStmt::Create(function->getASTContext(), head, {}, statement->getBeginLoc(),
                                  statement->getBeginLoc())});
    bool isTimeLoop = control.isLoop && reach.leadsToLoops(statement);
    if (isTimeLoop && !isInTimeLoop && !definition.isRepeated)
      loopEnds[firstToken(statement)].push_back(findLoopEnd(statement, source));
    llvm::SaveAndRestore inLoop(isInTimeLoop, isInTimeLoop || isTimeLoop);
    for (Expr *expression : control.expressions)
      if (expression && !control.variable)
        guard(expression, Kind::Expression, {expression, expression == control.expressions[0]});
    for (Stmt *body : control.bodies)
      visit(body, false);
  }

  /// Without a launch before it, nothing would bring a loop's data to the host.
  bool canHaveGlue(const MarkedLoop &marked) const {
    try {
      Construct(marked, source).checkPlace();
      return true;
    } catch (const Refusal &) {
      return false;
    }
  }

  void visitMarkedLoop(Stmt *statement, const MarkedLoop &marked, Kind kind) {
    mayBeBusy = true;
    const SourceToken &token = tokens[firstToken(statement)];
    bool isShared = token.followsOpenMp && source.log.pragmas[marked.pragma].directive &&
                    teamRoleAt(firstToken(statement), marked.loop, source) == TeamRole::SharedLoop;
    bool followsMapping = followsOnlyMappings(firstToken(statement), source);
    if (!token.inHostOutput || !canHaveGlue(marked) ||
        (hasTeamPragma({firstToken(statement), firstToken(statement)}, source) && !isShared &&
         (!token.hostPragma || token.hostPragma->sharesAmongTeam ||
          (token.hostPragma->followsOther && !followsMapping))))
      return visitOpaque(statement, kind);
    if (followsMapping)
      noteMapping(firstToken(statement));
    plan.meetsTeam |= isShared && !isInRegion;
    plan.pragmas.insert(marked.pragma);
    for (auto [item, expression] : llvm::zip(source.log.pragmas[marked.pragma].items, marked.items))
      if (item.kind == ClauseItem::Kind::Condition)
        guardValue(statement, kind, operandOfItem(expression));
    if (bundle::Origin origin = source.log.pragmas[marked.pragma].origin;
        (origin == bundle::Origin::Marked || origin == bundle::Origin::Adopted) &&
        tokens[firstToken(statement) - 1].inHostOutput)
      guardInCaseOfRefusal(statement, marked, kind);
    // The launch may fail to prove it independent, and then the loops in it get their turn.
    if (source.log.pragmas[marked.pragma].origin == bundle::Origin::Found &&
        reach.leadsToLoops(marked.loop))
      visit(marked.loop, false);
  }

  void visitSchedule(const MarkedLoop &schedule) {
    mayBeBusy = true;
    const Pragma &pragma = source.log.pragmas[schedule.pragma];
    TokenRange range{firstToken(schedule.loop), lastToken(schedule.loop)};
    if (jumps->enter(range))
      throw Unguardable{"jumps into a schedule"};
    unsigned line = source.placeOf(pragma.keyword).line;
    GuardPoint &begin =
        add(Kind::ScheduleBegin, range.first - 1, Edit::Position::After, line, schedule.pragma)
            .point;
    begin.name = pragma.name.empty() ? nameOfFunction(function) : pragma.name;
    std::vector<std::pair<std::string, std::string>> resident;
    for (auto [item, expression] : llvm::zip(pragma.items, schedule.items))
      resident.push_back(extentOf(item, expression));
    // A name may be an array in one instance and a container in the next.
    begin.resident = instance == 0 || resident == begin.resident ? resident : decltype(resident)();
    add(Kind::ScheduleEnd, range.last, Edit::Position::After, line, schedule.pragma);
    visit(schedule.loop, true);
  }

  static std::pair<std::string, std::string> extentOf(const ClauseItem &item, Expr *expression) {
    std::string name = '(' + item.base + ')';
    if (item.kind == ClauseItem::Kind::Section)
      return {'&' + name + '[' + item.start + ']',
              '(' + item.length + ") * sizeof " + name + "[0]"};
    QualType type = operandOfItem(expression)->getType();
    if (isContainer(type))
      return {name + ".data()", name + ".size() * sizeof *" + name + ".data()"};
    if (type->isPointerType() || type->isIncompleteType())
      return {name, "0"};
    return {'&' + name, "sizeof " + name};
  }

  const Definition &definition;
  const Reach &reach;
  const Source &source;
  const std::vector<SourceToken> &tokens;
  /// Statements that the compilers see differently, and that need no guard.
  std::vector<TokenRange> views;
  GuardPlan plan;
  std::map<std::tuple<unsigned, bool, Kind, unsigned>, PlacedGuard> guards;
  /// By first token: the statements that are guarded part by part, and those that are opaque.
  std::set<unsigned> split, whole;
  /// By first token: the statements whose guards go between them and their OpenMP pragmas.
  std::set<unsigned> entered;
  /// By first token: how each instance's outermost time loops end.
  std::map<unsigned, std::vector<std::optional<LoopEnd>>> loopEnds;
  bool isInRegion = false, isInTimeLoop = false;

  std::size_t instance = 0;
  FunctionDecl *function = nullptr;
  std::optional<Jumps> jumps;
  /// False in `main` until the first statement that can leave data on a device.
  bool mayBeBusy = true;
};

} // namespace

GuardPlan placeGuards(const Definition &definition, const Reach &reach, const Source &source) {
  return Placer(definition, reach, source).run();
}

} // namespace tornado
