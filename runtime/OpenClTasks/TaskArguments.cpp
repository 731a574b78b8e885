#include "OpenClTasks/TaskArguments.h"

namespace tornado::runtime {
namespace {

template <class T> const T &valueIn(const tornado_argument &argument) {
  return *static_cast<const T *>(argument.address);
}

bool isPointer(const tornado_argument &argument) {
  return argument.form == TORNADO_BY_POINTER || argument.form == TORNADO_BY_CONST_POINTER;
}

std::uintptr_t pointerIn(const tornado_argument &argument) {
  return isPointer(argument) ? reinterpret_cast<std::uintptr_t>(valueIn<const void *>(argument))
                             : 0;
}

DataType elementTypeOf(const tornado_argument &argument) {
  static_assert(int(DataType::Kind::Integer) == TORNADO_INTEGER &&
                int(DataType::Kind::Floating) == TORNADO_FLOATING &&
                int(DataType::Kind::Pointer) == TORNADO_POINTER);
  tornado_type type = argument.form == TORNADO_AS_ROWS    ? valueIn<tornado_rows>(argument).element
                      : argument.form == TORNADO_AS_LOCAL ? valueIn<tornado_local>(argument).element
                                                          : argument.type;
  return {DataType::Kind(type.kind), type.size};
}

std::string describeArgument(const tornado_argument &argument) {
  std::string element = nameOf(elementTypeOf(argument));
  switch (argument.form) {
  case TORNADO_BY_VALUE:
    return "one " + element;
  case TORNADO_AS_ROWS:
    return "rows of " + element + 's';
  case TORNADO_AS_LOCAL:
    return "a local array of " + element + 's';
  default:
    return "an array of " + element + 's';
  }
}

} // namespace

TaskArguments::TaskArguments(std::span<const tornado_argument> given,
                             std::span<const StatedExtent> extents, const UserKernel *kernel,
                             Memory &memory)
    : arrays(given.size()), given(given), kernel(kernel) {
  checkCount();
  for (std::size_t index = 0; index < given.size(); ++index)
    checkType(index);
  for (std::size_t index = 0; index < given.size(); ++index) {
    if (given[index].form == TORNADO_BY_VALUE)
      continue;
    const UserKernel::Parameter *parameter = parameterOf(index);
    HostArray &array = arrays[index];
    array.name = parameter && !parameter->name.empty() ? parameter->name
                                                       : "argument " + std::to_string(index + 1);
    // Of a binary that says nothing, any pointer may be to the widest vectors.
    constexpr std::uint64_t widestVector = 128;
    array.elementSize = parameter && parameter->element ? parameter->element->size : widestVector;
    array.isConstant = parameter && parameter->space == Signature::Space::Constant;
    if (given[index].form == TORNADO_AS_LOCAL)
      addLocal(index);
    else if (given[index].form == TORNADO_AS_ROWS)
      addRows(index, memory);
    else
      addPointer(index, extents);
  }
}

const UserKernel::Parameter *TaskArguments::parameterOf(std::size_t index) const {
  return kernel && kernel->signature().isDescribed ? &kernel->parameters[index] : nullptr;
}

void TaskArguments::reject(std::size_t index, const std::string &problem) const {
  const UserKernel::Parameter *parameter = parameterOf(index);
  throw std::invalid_argument("argument " + std::to_string(index + 1) +
                              (parameter ? ", for " + parameter->spelling() + ", " : " ") +
                              problem);
}

void TaskArguments::checkCount() const {
  if (!kernel || kernel->parameters.size() == given.size())
    return;
  std::string list;
  if (kernel->signature().isDescribed)
    for (const UserKernel::Parameter &parameter : kernel->parameters)
      list += (list.empty() ? ": " : ", ") + parameter.spelling();
  throw std::invalid_argument("it is given " + std::to_string(given.size()) +
                              (given.size() == 1 ? " argument" : " arguments") + ", and takes " +
                              std::to_string(kernel->parameters.size()) + list);
}

void TaskArguments::checkType(std::size_t index) const {
  const tornado_argument &argument = given[index];
  DataType type = elementTypeOf(argument);
  if (type.kind == DataType::Kind::Pointer)
    reject(index, "holds the host's pointers; pass a table of rows as a 'struct tornado_rows'");
  const UserKernel::Parameter *parameter = parameterOf(index);
  if (!parameter)
    return;
  bool isValue = argument.form == TORNADO_BY_VALUE;
  bool isInItsSpace = isValue ? parameter->space == Signature::Space::Private
                      : argument.form == TORNADO_AS_LOCAL
                          ? parameter->space == Signature::Space::Local
                          : parameter->isArray();
  const std::optional<KernelType> &wanted = parameter->element;
  if (isInItsSpace &&
      (!wanted || (isValue ? wanted->takesValue(type) : wanted->takesElements(type))))
    return;
  reject(index, "is " + describeArgument(argument) +
                    (isInItsSpace && wanted->size != type.size
                         ? "; the kernel's type has " + std::to_string(wanted->size) + " bytes"
                         : ""));
}

bool TaskArguments::mayWrite(std::size_t index) const {
  const UserKernel::Parameter *parameter = parameterOf(index);
  return parameter ? !parameter->isConst : given[index].form != TORNADO_BY_CONST_POINTER;
}

void TaskArguments::addUse(std::size_t index, const IntervalSet &bytes, tornado_use use) {
  HostArray used;
  if (use != TORNADO_WRITTEN)
    used.needed = bytes;
  if (use == TORNADO_READ)
    used.certainlyRead = bytes;
  else if (mayWrite(index))
    (use == TORNADO_WRITTEN ? used.certainlyWritten : used.maybeWritten) = bytes;
  arrays[index].add(used);
}

/// Arguments are evaluated in any order, so all that is said of one pointer holds for all its uses.
void TaskArguments::addPointer(std::size_t index, std::span<const StatedExtent> extents) {
  std::uintptr_t pointer = arrays[index].pointer = pointerIn(given[index]);
  std::size_t uses = 0, statements = 0;
  bool hasWriter = false, isSaidWritten = false;
  for (std::size_t other = 0; other < given.size(); ++other)
    if (isPointer(given[other]) && pointerIn(given[other]) == pointer) {
      ++uses;
      hasWriter |= mayWrite(other);
    }
  for (const StatedExtent &extent : extents) {
    if (extent.bytes.begin != pointer)
      continue;
    ++statements;
    isSaidWritten |= extent.use != TORNADO_READ;
    if (!pointer && !isEmpty(extent.bytes))
      reject(index, "is null, and is said to have elements");
    if (extent.use == TORNADO_WRITTEN && !hasWriter)
      reject(index, "is in 'tornado_out', but is const and so cannot be overwritten");
    addUse(index, extent.bytes, extent.use);
  }
  if (!pointer)
    return;
  if (statements < uses)
    reject(index, "has no extent; put it in 'tornado_in', 'tornado_out' or 'tornado_inout'");
  if (parameterOf(index) && mayWrite(index) &&
      (!isSaidWritten || given[index].form == TORNADO_BY_CONST_POINTER))
    reject(index, "is only to be read, but the kernel could write it; make the parameter const, or "
                  "use 'tornado_inout'");
}

void TaskArguments::addRows(std::size_t index, Memory &memory) {
  const auto &rows = valueIn<tornado_rows>(given[index]);
  if (parameterOf(index) && rows.use == TORNADO_READ && mayWrite(index))
    reject(index, "is only to be read, but the kernel could write it; make the parameter const, or "
                  "use 'tornado_inout_rows'");
  if (rows.use == TORNADO_WRITTEN && !mayWrite(index))
    reject(index, "is in 'tornado_out_rows', but is const and so cannot be overwritten");
  if (rows.rows == 0 || rows.columns == 0)
    return;
  if (rows.columns > allMemory.end / rows.element.size / rows.rows || !rows.table)
    reject(index, "cannot have " + std::to_string(std::ptrdiff_t(rows.rows)) + " rows of " +
                      std::to_string(std::ptrdiff_t(rows.columns)) + " elements");

  std::span table(static_cast<const void *const *>(rows.table), rows.rows);
  memory.prepare(bytesOf(rows.table, table.size_bytes()));
  std::vector<ByteRange> ranges;
  bool isOnePiece = true;
  for (const void *row : table) {
    if (!row)
      reject(index, "has a null pointer for row " + std::to_string(ranges.size()));
    ByteRange bytes = bytesOf(row, rows.columns * rows.element.size);
    isOnePiece &= ranges.empty() || ranges.back().end == bytes.begin;
    ranges.push_back(bytes);
  }
  IntervalSet bytes(ranges);
  if (rows.use != TORNADO_READ && bytes.bytes() != ranges.size() * sizeOf(ranges[0]))
    reject(index, "is written, and has rows that overlap");
  addUse(index, bytes, rows.use);
  arrays[index].pointer = ranges[0].begin;
  if (!isOnePiece)
    arrays[index].rows = std::move(ranges);
}

void TaskArguments::addLocal(std::size_t index) {
  const auto &local = valueIn<tornado_local>(given[index]);
  if (!kernel)
    reject(index, "is local memory, which only a kernel can take");
  if (local.count == 0 || local.count > UINT32_MAX)
    reject(index, "cannot have " + std::to_string(std::ptrdiff_t(local.count)) + " elements");
  localBytes += local.count * local.element.size;
}

std::vector<KernelArgument> TaskArguments::on(const DeviceArrays &buffers) const {
  std::vector<KernelArgument> arguments;
  arguments.reserve(given.size());
  for (const tornado_argument &argument : given)
    if (argument.form == TORNADO_BY_VALUE)
      arguments.emplace_back(
          std::span(static_cast<const std::byte *>(argument.address), argument.type.size));
    else if (argument.form == TORNADO_AS_LOCAL)
      arguments.emplace_back(
          LocalBytes{valueIn<tornado_local>(argument).count * elementTypeOf(argument).size});
    else
      arguments.emplace_back(buffers.bufferOf(arguments.size()));
  return arguments;
}

} // namespace tornado::runtime
