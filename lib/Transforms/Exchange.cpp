// Arguments and results are taken up at once, so all levels of a recursion can pass them through
// one block of memory, which later becomes registers. C++ passes its temporaries by address, and
// each of those would stay in memory at every level. So their values are passed, where that cannot
// show.
#include "Exchange.h"

#include "LocalUses.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/Transforms/Utils/Cloning.h>

#include <map>

using namespace llvm;

namespace tornado {
namespace {

/// A larger object costs more to copy at each call than to leave in memory.
constexpr std::uint64_t largestCopied = 256;

struct Parameter {
  enum class Passing {
    Value,
    Unchanged, ///< It is the outermost call's argument `source` at every level.
    Copied,    ///< The callee has its own copy of an object.
    Fields,    ///< The callee only reads an object, which cannot change while it runs.
    Returned,  ///< The callee makes its result there.
  };
  /// What is loaded at one distance from the address, and its place in the block.
  struct Field {
    Type *type;
    std::uint64_t place = 0;
  };
  /// The distance, the size, and whether it is a pointer.
  using FieldKey = std::tuple<std::int64_t, std::uint64_t, bool>;

  Passing passing = Passing::Value;
  unsigned source = 0;
  std::uint64_t place = 0, bytes = 0;
  Align alignment;
  std::map<FieldKey, Field> fields;
};
using Passing = Parameter::Passing;

std::optional<Parameter::FieldKey> fieldOf(const Use &use) {
  auto *load = dyn_cast<LoadInst>(use.getUser());
  if (!load || !load->isSimple() || !load->getType()->isSingleValueType())
    return std::nullopt;
  MemoryAccess access = *MemoryAccess::of(load);
  Address address = access.address();
  if (!address.terms.empty() || address.constant < 0 ||
      !load->getDataLayout().typeSizeEqualsStoreSize(access.type))
    return std::nullopt;
  return {{address.constant, access.size(), access.type->isPtrOrPtrVectorTy()}};
}

class Exchanger {
public:
  explicit Exchanger(ArrayRef<Function *> functions)
      : first(*functions[0]), layout(first.getDataLayout()), builder(first.getContext()) {
    for (Function *function : functions) {
      ValueToValueMapTy map;
      Member &member = members[function];
      member.copy = CloneFunction(function, map);
      member.parameters.resize(function->arg_size());
      memberOfCopy[member.copy] = function;
    }
    for (auto &[function, member] : members)
      for (Instruction &instruction : instructions(member.copy))
        if (auto *call = dyn_cast<CallInst>(&instruction); call && calleeOf(*call))
          calleeOf(*call)->calls.push_back(call);
  }

  Exchanging run(Simplifier &simplifier) {
    findUnchanged();
    findObjects();
    layOut();
    SmallVector<Type *> types{builder.getPtrTy()};
    append_range(types, first.getFunctionType()->params());
    Exchanging result;
    for (auto &[function, member] : members)
      result.bodies.push_back(
          member.body = Function::Create(FunctionType::get(builder.getVoidTy(), types, false),
                                         GlobalValue::InternalLinkage, "", first.getParent()));
    for (auto &[function, member] : members)
      makeBody(member);
    for (auto &[function, member] : members) {
      for (CallInst *call : member.calls)
        replaceCall(member, *call);
      member.copy->eraseFromParent();
    }
    for (Function *body : result.bodies)
      simplifier.tidy(*body);
    result.entry = makeEntry();
    return result;
  }

private:
  struct Member {
    Function *copy = nullptr, *body = nullptr;
    std::vector<Parameter> parameters;
    /// Those in the copies.
    SmallVector<CallInst *> calls;
    std::uint64_t resultPlace = 0;
  };

  Member *calleeOf(CallInst &call) {
    auto *found = members.find(call.getCalledFunction());
    return found == members.end() ? nullptr : &found->second;
  }

  Parameter &parameterOf(const Argument &argument) {
    return members[memberOfCopy[argument.getParent()]].parameters[argument.getArgNo()];
  }

  /// Follows each argument of the outermost call for as long as all calls hand it on.
  void findUnchanged() {
    constexpr unsigned differs = UINT_MAX;
    DenseMap<const Value *, unsigned> sources;
    for (Argument &argument : members.front().second.copy->args())
      sources[&argument] = argument.hasByValAttr() ? differs : argument.getArgNo();
    for (bool changed = true; std::exchange(changed, false);)
      for (auto &[function, member] : members)
        for (CallInst *call : member.calls)
          for (auto [argument, given] : zip(member.copy->args(), call->args())) {
            bool isHandedOn = isa<Argument>(given) && !argument.hasByValAttr();
            if (isHandedOn && !sources.contains(given))
              continue;
            unsigned source = isHandedOn ? sources[given] : differs;
            auto [known, isNew] = sources.try_emplace(&argument, source);
            changed |= isNew || (known->second != source &&
                                 std::exchange(known->second, differs) != differs);
          }
    for (auto [argument, source] : sources)
      if (source != differs) {
        parameterOf(*cast<Argument>(argument)).passing = Passing::Unchanged;
        parameterOf(*cast<Argument>(argument)).source = source;
      }
  }

  /// Starts from all objects that might be passed as values, and drops those that cannot be.
  void findObjects() {
    for (auto &[function, member] : members)
      for (auto [argument, parameter] : zip(member.copy->args(), member.parameters))
        if (parameter.passing == Passing::Value && argument.getType()->isPointerTy())
          describeObject(argument, parameter);
    for (bool changed = true; std::exchange(changed, false);)
      for (auto &[function, member] : members)
        for (auto [argument, parameter] : zip(member.copy->args(), member.parameters))
          if ((parameter.passing == Passing::Returned && !isContained(argument)) ||
              (parameter.passing == Passing::Fields && !getsOnlyTemporaries(member, argument))) {
            parameter = {};
            changed = true;
          }
  }

  void describeObject(Argument &argument, Parameter &parameter) {
    Type *type = argument.getPointeeInMemoryValueType();
    std::uint64_t bytes =
        type ? layout.getTypeAllocSize(type).getFixedValue() : argument.getDereferenceableBytes();
    if (argument.hasByValAttr())
      parameter.passing = Passing::Copied;
    else if (bytes == 0 || bytes > largestCopied)
      return;
    else if (argument.hasStructRetAttr())
      parameter.passing = Passing::Returned;
    else if (findFields(argument, parameter, bytes))
      parameter.passing = Passing::Fields;
    parameter.bytes = bytes;
    parameter.alignment = argument.getParamAlign().valueOrOne();
  }

  static bool findFields(Argument &argument, Parameter &parameter, std::uint64_t bytes) {
    SmallSetVector<MemTransferInst *, 4> copies;
    for (Use *use : finalUsesOf(argument))
      if (auto *copy = dyn_cast<MemTransferInst>(use->getUser());
          copy && isa<Constant>(copy->getLength()) && !copy->isVolatile())
        copies.insert(copy);
    for (MemTransferInst *copy : copies)
      expandMemoryCall(*copy);
    return all_of(finalUsesOf(argument), [&](Use *use) {
      std::optional<Parameter::FieldKey> key = fieldOf(*use);
      if (!key || std::get<0>(*key) + std::get<1>(*key) > bytes)
        return false;
      // A copy sees all fields as integers.
      Type *&type = parameter.fields[*key].type;
      if (!type || type->isIntegerTy())
        type = use->getUser()->getType();
      return true;
    });
  }

  /// Whether no callee learns the object's address.
  bool isContained(Value &object) {
    return all_of(finalUsesOf(object), [&](Use *use) {
      auto *call = dyn_cast<CallInst>(use->getUser());
      Member *callee = call ? calleeOf(*call) : nullptr;
      return callee ? callee->parameters[use->getOperandNo()].passing >= Passing::Copied
                    : onlyAccesses(*use);
    });
  }

  bool getsOnlyTemporaries(const Member &member, const Argument &argument) {
    return all_of(member.calls, [&](CallInst *call) {
      Value *object = decompose(call->getArgOperand(argument.getArgNo()), layout).root;
      auto *own = dyn_cast<Argument>(object);
      return (own ? is_contained({Passing::Copied, Passing::Returned}, parameterOf(*own).passing)
                  : isa<AllocaInst>(object)) &&
             isContained(*object);
    });
  }

  void layOut() {
    auto reserve = [&](std::uint64_t bytes) {
      return std::exchange(blockBytes, blockBytes + alignTo(bytes, blockAlignment));
    };
    auto sizeOf = [&](Type *type) {
      return type->isVoidTy() ? 0 : layout.getTypeAllocSize(type).getFixedValue();
    };
    outermostPlace = reserve(sizeof(std::int32_t));
    for (auto &[function, member] : members) {
      member.resultPlace = reserve(sizeOf(function->getReturnType()));
      for (auto [argument, parameter] : zip(function->args(), member.parameters))
        if (parameter.passing == Passing::Fields)
          for (auto &[key, field] : parameter.fields)
            field.place = reserve(sizeOf(field.type));
        else
          parameter.place = reserve(std::max(parameter.bytes, sizeOf(argument.getType())));
    }
  }

  Value *at(Value *block, std::uint64_t place) {
    return builder.CreateInBoundsPtrAdd(block, builder.getInt64(place));
  }

  Value *load(Type *type, Value *block, std::uint64_t place, const Twine &name = "") {
    return builder.CreateAlignedLoad(type, at(block, place), blockAlignment, name);
  }

  void store(Value *value, Value *block, std::uint64_t place) {
    builder.CreateAlignedStore(value, at(block, place), blockAlignment);
  }

  void copyIn(const Parameter &parameter, Value *block, Value *object) {
    builder.CreateMemCpy(at(block, parameter.place), blockAlignment, object, parameter.alignment,
                         parameter.bytes);
  }

  void copyOut(const Parameter &parameter, Value *block, Value *object) {
    builder.CreateMemCpy(object, parameter.alignment, at(block, parameter.place), blockAlignment,
                         parameter.bytes);
  }

  Value *loadField(const Parameter &parameter, std::int64_t distance, Type *type, Value *object) {
    return builder.CreateAlignedLoad(type, at(object, distance),
                                     commonAlignment(parameter.alignment, distance));
  }

  void makeBody(Member &member) {
    Function &body = *member.body;
    body.splice(body.end(), member.copy);
    body.setSubprogram(member.copy->getSubprogram());
    member.copy->setSubprogram(nullptr);
    Value *block = body.getArg(0);
    SmallVector<ReturnInst *> exits;
    for (BasicBlock &candidate : body)
      if (auto *exit = dyn_cast<ReturnInst>(candidate.getTerminator()))
        exits.push_back(exit);
    for (auto [argument, parameter] : zip(member.copy->args(), member.parameters)) {
      builder.SetInsertPointPastAllocas(&body);
      builder.SetCurrentDebugLocation({});
      Value *own = takeArgument(member, argument, parameter);
      argument.replaceAllUsesWith(own);
      for (ReturnInst *exit : exits)
        if (builder.SetInsertPoint(exit); parameter.passing == Passing::Returned)
          copyIn(parameter, block, own);
    }
    for (ReturnInst *exit : exits) {
      builder.SetInsertPoint(exit);
      if (Value *result = exit->getReturnValue())
        store(result, block, member.resultPlace);
      builder.CreateRetVoid();
      exit->eraseFromParent();
    }
  }

  Value *takeArgument(const Member &member, Argument &argument, const Parameter &parameter) {
    Value *block = member.body->getArg(0);
    if (parameter.passing == Passing::Value)
      return load(argument.getType(), block, parameter.place, argument.getName());
    if (parameter.passing == Passing::Unchanged)
      return member.body->getArg(1 + parameter.source);
    if (parameter.passing == Passing::Fields) {
      takeFields(member, argument, parameter);
      return PoisonValue::get(argument.getType());
    }
    AllocaInst *own = builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), parameter.bytes),
                                           nullptr, argument.getName());
    own->setAlignment(std::max(parameter.alignment,
                               layout.getABITypeAlign(argument.getPointeeInMemoryValueType())));
    if (parameter.passing == Passing::Copied)
      copyOut(parameter, block, own);
    return own;
  }

  /// Nothing is known of the outermost caller's object, so that level reads it when the source
  /// does.
  void takeFields(const Member &member, Argument &argument, const Parameter &parameter) {
    Value *block = member.body->getArg(0);
    Value *isOutermost = &member == &members.front().second
                             ? builder.CreateIsNotNull(load(builder.getInt32Ty(), block,
                                                            outermostPlace, "is_outermost"))
                             : nullptr;
    std::map<Parameter::FieldKey, Value *> values;
    for (const auto &[key, field] : parameter.fields)
      values[key] = load(field.type, block, field.place, argument.getName());
    for (Use *use : finalUsesOf(argument)) {
      auto *original = cast<LoadInst>(use->getUser());
      Parameter::FieldKey key = *fieldOf(*use);
      builder.SetInsertPoint(original);
      Value *value = values[key];
      if (isOutermost)
        value = builder.CreateSelect(isOutermost,
                                     loadField(parameter, std::get<0>(key), value->getType(),
                                               member.body->getArg(1 + argument.getArgNo())),
                                     value);
      original->replaceAllUsesWith(builder.CreateBitCast(value, original->getType()));
      original->eraseFromParent();
    }
  }

  /// `shared` are the block and the outermost call's arguments. Returns the callee's result, if
  /// any.
  Value *emitCall(const Member &callee, Type *resultType, ArrayRef<Value *> arguments,
                  ArrayRef<Value *> shared, bool isOutermost) {
    Value *block = shared[0];
    store(builder.getInt32(isOutermost), block, outermostPlace);
    for (auto [argument, parameter] : zip(arguments, callee.parameters))
      if (parameter.passing == Passing::Value)
        store(argument, block, parameter.place);
      else if (parameter.passing == Passing::Copied)
        copyIn(parameter, block, argument);
      else if (parameter.passing == Passing::Fields && !isOutermost)
        for (const auto &[key, field] : parameter.fields)
          store(loadField(parameter, std::get<0>(key), field.type, argument), block, field.place);
    builder.CreateCall(callee.body, shared);
    for (auto [argument, parameter] : zip(arguments, callee.parameters))
      if (parameter.passing == Passing::Returned)
        copyOut(parameter, block, argument);
    return resultType->isVoidTy() ? nullptr : load(resultType, block, callee.resultPlace);
  }

  void replaceCall(const Member &callee, CallInst &call) {
    builder.SetInsertPoint(&call);
    if (Value *result =
            emitCall(callee, call.getType(), SmallVector<Value *>(call.args()),
                     SmallVector<Value *>(make_pointer_range(call.getFunction()->args())),
                     /*isOutermost=*/false))
      call.replaceAllUsesWith(result);
    call.eraseFromParent();
  }

  Function *makeEntry() {
    Function *entry = Function::Create(first.getFunctionType(), GlobalValue::InternalLinkage,
                                       first.getName(), first.getParent());
    entry->setAttributes(first.getAttributes().removeFnAttributes(first.getContext()));
    builder.SetInsertPoint(BasicBlock::Create(first.getContext(), "entry", entry));
    builder.SetCurrentDebugLocation({});
    AllocaInst *block =
        builder.CreateAlloca(ArrayType::get(builder.getInt8Ty(), blockBytes), nullptr, "passed");
    block->setAlignment(blockAlignment);
    SmallVector<Value *> shared{block};
    append_range(shared, make_pointer_range(entry->args()));
    Value *result = emitCall(members.front().second, first.getReturnType(),
                             ArrayRef(shared).drop_front(), shared, /*isOutermost=*/true);
    result ? builder.CreateRet(result) : builder.CreateRetVoid();
    return entry;
  }

  static constexpr Align blockAlignment = Align::Constant<8>();

  Function &first;
  const DataLayout &layout;
  IRBuilder<> builder;
  MapVector<Function *, Member> members;
  DenseMap<const Function *, Function *> memberOfCopy;
  std::uint64_t blockBytes = 0, outermostPlace = 0;
};

} // namespace

Exchanging passThroughExchange(ArrayRef<Function *> functions, Simplifier &simplifier) {
  return Exchanger(functions).run(simplifier);
}

} // namespace tornado
