// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/pickle/machine.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/tensors/containers/reader.h"
#include "core/tensors/damage.h"

#include <QtEndian>
#include <algorithm>

#include <bit>
#include <unordered_map>

namespace assay::tensors::pickle {
namespace {

using Kind = Value::Kind;

/// As Python's pickletools names them.
enum Opcode : std::uint8_t {
    // clang-format off
    Mark = '(', Stop = '.', Pop = '0', PopMark = '1', Dup = '2', Proto = 0x80, Frame = 0x95,
    None = 'N', NewTrue = 0x88, NewFalse = 0x89, BinFloat = 'G',
    Int = 'I', BinInt = 'J', BinInt1 = 'K', BinInt2 = 'M', Long1 = 0x8a, Long4 = 0x8b,
    ShortBinUnicode = 0x8c, BinUnicode = 'X', BinUnicode8 = 0x8d, ShortBinString = 'U', BinString = 'T',
    ShortBinBytes = 'C', BinBytes = 'B', BinBytes8 = 0x8e, ByteArray8 = 0x96, NextBuffer = 0x97, ReadOnlyBuffer = 0x98,
    EmptyList = ']', List = 'l', Append = 'a', Appends = 'e',
    EmptyTuple = ')', Tuple = 't', Tuple1 = 0x85, Tuple2 = 0x86, Tuple3 = 0x87,
    EmptyDict = '}', Dict = 'd', SetItem = 's', SetItems = 'u', EmptySet = 0x8f, AddItems = 0x90, FrozenSet = 0x91,
    BinPut = 'q', LongBinPut = 'r', Memoize = 0x94, BinGet = 'h', LongBinGet = 'j',
    Global = 'c', StackGlobal = 0x93, Ext1 = 0x82, Ext2 = 0x83, Ext4 = 0x84,
    Reduce = 'R', NewObj = 0x81, NewObjEx = 0x92, Obj = 'o', Build = 'b', BinPersId = 'Q',
    // clang-format on
};

[[noreturn]] void throwTooManyObjects()
{
    throw Failure({.cause = fmt::format("it holds more than the limit of {} Python objects", limits::pickleValues),
                   .advice = "Save arrays, not lists of numbers."});
}

/// Passes over what follows an opcode in the file, and tells whether the opcode makes an object.
bool skipOperands(Opcode code, Reader& reader)
{
    const auto skipLine = [&] {
        while (reader.take<char>() != '\n') {
        }
    };
    // clang-format off
    switch (code) {
    case Mark: case Pop: case PopMark: case Dup: case ReadOnlyBuffer: case Memoize: case Build:
    case Append: case Appends: case SetItem: case SetItems: case AddItems: return false;
    case Proto: case BinPut: case BinGet: reader.skip(1); return false;
    case LongBinPut: case LongBinGet: reader.skip(4); return false;
    case Frame: reader.skip(8); return false;
    case BinInt1: case Ext1: reader.skip(1); break;
    case BinInt2: case Ext2: reader.skip(2); break;
    case BinInt: case Ext4: reader.skip(4); break;
    case BinFloat: reader.skip(8); break;
    case Long1: case ShortBinUnicode: case ShortBinBytes: case ShortBinString:
        reader.skip(reader.take<std::uint8_t>()); break;
    case Long4: case BinUnicode: case BinBytes: case BinString: reader.skip(reader.take<std::uint32_t>()); break;
    case BinUnicode8: case BinBytes8: case ByteArray8: reader.skip(reader.take<std::uint64_t>()); break;
    case Global: skipLine(); [[fallthrough]];
    case Int: skipLine(); break;
    default: break;
    }
    // clang-format on
    return true;
}

/// Counts them without making any: as many as the limit allows would take gigabytes.
bool hasTooManyObjects(Reader reader, Progress& progress)
{
    std::size_t objects = 0;
    for (auto code = reader.take<Opcode>(); code != Stop && objects <= limits::pickleValues;
         code = reader.take<Opcode>()) {
        progress.stopIfCancelled();
        objects += skipOperands(code, reader) ? 1 : 0;
    }
    return objects > limits::pickleValues;
}

class Machine {
public:
    Machine(const Bytes& file, std::uint64_t offset, std::deque<Value>& values)
        : m_reader(file, offset), m_values(values)
    {
    }

    const Value* run(Progress& progress)
    {
        for (auto code = next(); code != Stop; code = next()) {
            progress.stopIfCancelled();
            if (!runAtom(code) && !runContainer(code) && !runObject(code) && !runStack(code)) {
                throwDamaged(fmt::format("0x{:02x} is no opcode of protocols 2 to 5", static_cast<int>(code)));
            }
            if (std::max({m_stack.size(), m_marks.size(), m_memo.size()}) > limits::pickleValues) {
                throwTooManyObjects();
            }
        }
        return pop();
    }

    std::uint64_t offset() const { return m_reader.offset(); }

private:
    Opcode next() { return m_reader.take<Opcode>(); }

    bool runAtom(Opcode code)
    {
        // clang-format off
        switch (code) {
        case None: push(Kind::None); break;
        case NewTrue: case NewFalse: push(Kind::Bool).integer = code == NewTrue ? 1 : 0; break;
        case Int: push(Kind::Integer).integer = parseInteger(takeLine()).value_or(-1); break;
        case BinInt: push(Kind::Integer).integer = m_reader.take<std::int32_t>(); break;
        case BinInt1: push(Kind::Integer).integer = m_reader.take<std::uint8_t>(); break;
        case BinInt2: push(Kind::Integer).integer = m_reader.take<std::uint16_t>(); break;
        case Long1: pushLong(m_reader.take<std::uint8_t>()); break;
        case Long4: pushLong(m_reader.take<std::uint32_t>()); break;
        case BinFloat: pushFloat(std::bit_cast<double>(qbswap(m_reader.take<quint64>()))); break;
        case ShortBinUnicode: pushString(Kind::Text, m_reader.take<std::uint8_t>()); break;
        case BinUnicode: pushString(Kind::Text, m_reader.take<std::uint32_t>()); break;
        case BinUnicode8: pushString(Kind::Text, m_reader.take<std::uint64_t>()); break;
        case ShortBinBytes: case ShortBinString: pushString(Kind::Bytes, m_reader.take<std::uint8_t>()); break;
        case BinBytes: case BinString: pushString(Kind::Bytes, m_reader.take<std::uint32_t>()); break;
        case BinBytes8: case ByteArray8: pushString(Kind::Bytes, m_reader.take<std::uint64_t>()); break;
        case NextBuffer: throwFailure("its arrays were kept outside it; save it without a buffer_callback");
        default: return false;
        }
        // clang-format on
        return true;
    }

    bool runContainer(Opcode code)
    {
        // clang-format off
        switch (code) {
        case EmptyList: push(Kind::List); break;
        case EmptyTuple: push(Kind::Tuple); break;
        case EmptyDict: push(Kind::Dict); break;
        case EmptySet: push(Kind::Other); break;
        case List: pushItems(Kind::List, popToMark()); break;
        case Tuple: pushItems(Kind::Tuple, popToMark()); break;
        case Dict: pushItems(Kind::Dict, popToMark()); break;
        case FrozenSet: case Obj: pushItems(Kind::Other, popToMark()); break;
        case Tuple1: case Tuple2: case Tuple3: pushItems(Kind::Tuple, popSome(code - Tuple1 + 1)); break;
        case Append: extend(popSome(1)); break;
        case Appends: case AddItems: extend(popToMark()); break;
        case SetItem: extend(popSome(2)); top()->keyed = true; break;
        case SetItems: extend(popToMark()); top()->keyed = true; break;
        default: return false;
        }
        // clang-format on
        return true;
    }

    bool runObject(Opcode code)
    {
        if (code == Global) {
            const std::string module = takeLine();
            push(Kind::Global).text = module + '.' + takeLine();
        } else if (code == StackGlobal) {
            const auto names = popSome(2);
            push(Kind::Global).text =
                names[0]->text.substr(0, shortString) + '.' + names[1]->text.substr(0, shortString);
        } else if (code >= Ext1 && code <= Ext4) {
            m_reader.skip(1U << (code - Ext1));
            push(Kind::Other);
        } else if (code == Reduce || code == NewObj || code == NewObjEx) {
            const auto parts = popSome(code == NewObjEx ? 3 : 2);
            Value& call = push(Kind::Call);
            call.constructs = code == NewObj;
            call.callee = parts[0];
            call.arguments = parts[1];
        } else if (code == Build) {
            Value* state = pop();
            top()->state = state;
        } else if (code == BinPersId) {
            Value* id = pop();
            push(Kind::PersistentId).arguments = id;
        } else {
            return false;
        }
        return true;
    }

    bool runStack(Opcode code)
    {
        // clang-format off
        switch (code) {
        case Proto: m_reader.skip(1); break;
        case Frame: m_reader.skip(8); break;
        case ReadOnlyBuffer: break;
        case Mark: m_marks.push_back(m_stack.size()); break;
        case Pop: pop(); break;
        case PopMark: popToMark(); break;
        case Dup: m_stack.push_back(top()); break;
        case BinPut: m_memo[m_reader.take<std::uint8_t>()] = top(); break;
        case LongBinPut: m_memo[m_reader.take<std::uint32_t>()] = top(); break;
        case Memoize: m_memo.emplace(m_memo.size(), top()); break;
        case BinGet: recall(m_reader.take<std::uint8_t>()); break;
        case LongBinGet: recall(m_reader.take<std::uint32_t>()); break;
        default: return false;
        }
        // clang-format on
        return true;
    }

    [[noreturn]] void throwDamaged(std::string_view cause) const
    {
        throwDamage("its pickle is damaged at byte {}: {}", m_reader.offset() - 1, cause);
    }

    Value& push(Kind kind) { return *m_stack.emplace_back(&m_values.emplace_back(Value{kind})); }
    void pushItems(Kind kind, std::vector<Value*> items) { push(kind).items = std::move(items); }

    void pushString(Kind kind, std::uint64_t size)
    {
        Value& value = push(kind);
        value.offset = m_reader.offset();
        value.integer = static_cast<std::int64_t>(size);
        if (size <= shortString) {
            value.text = m_reader.take(size);
        } else {
            m_reader.skip(size);
        }
    }

    /// Lists of numbers are skipped, so a run of floats, however long, is one value.
    void pushFloat(double value)
    {
        if (!m_stack.empty() && m_stack.back()->kind == Kind::Float) {
            m_stack.push_back(m_stack.back());
        } else {
            push(Kind::Float).real = value;
        }
    }

    /// One of more than 64 bits is no length or offset, so its value does not matter.
    void pushLong(std::size_t size)
    {
        if (size > 8) {
            m_reader.skip(size);
            push(Kind::Other);
            return;
        }
        const std::string_view bytes = m_reader.take(size);
        std::int64_t value = size > 0 && (bytes.back() & 0x80) != 0 ? -1 : 0;
        std::ranges::copy(bytes, reinterpret_cast<char*>(&value));
        push(Kind::Integer).integer = value;
    }

    std::string takeLine()
    {
        std::string line;
        for (char c = m_reader.take<char>(); c != '\n'; c = m_reader.take<char>()) {
            line += c;
            if (line.size() > shortString) {
                throwDamaged("a name does not end");
            }
        }
        return line;
    }

    void require(std::size_t count) const
    {
        if (m_stack.size() < count + (m_marks.empty() ? 0 : m_marks.back())) {
            throwDamaged("an opcode lacks its operands");
        }
    }

    Value* top() const
    {
        require(1);
        return m_stack.back();
    }

    Value* pop() { return popSome(1)[0]; }

    std::vector<Value*> popSome(std::size_t count)
    {
        require(count);
        std::vector<Value*> items(m_stack.end() - static_cast<std::ptrdiff_t>(count), m_stack.end());
        m_stack.resize(m_stack.size() - count);
        return items;
    }

    std::vector<Value*> popToMark()
    {
        if (m_marks.empty()) {
            throwDamaged("an opcode lacks its mark");
        }
        auto items = popSome(m_stack.size() - m_marks.back());
        m_marks.pop_back();
        return items;
    }

    void extend(const std::vector<Value*>& items)
    {
        top()->items.insert(top()->items.end(), items.begin(), items.end());
    }

    void recall(std::size_t key)
    {
        const auto found = m_memo.find(key);
        if (found == m_memo.end()) {
            throwDamaged("it refers to a value that it never stored");
        }
        m_stack.push_back(found->second);
    }

    static constexpr std::size_t shortString = 255;

    Reader m_reader;
    std::deque<Value>& m_values;
    std::vector<Value*> m_stack;
    std::vector<std::size_t> m_marks;
    std::unordered_map<std::size_t, Value*> m_memo;
};

} // namespace

Pickle load(const BytesPtr& file, std::uint64_t offset, Progress& progress)
{
    // Damage is left for the machine, which says where it is.
    if (file->size() - offset > limits::pickleValues &&
        guarded([&] { return hasTooManyObjects(Reader(*file, offset), progress); }).value_or(false)) {
        throwTooManyObjects();
    }
    auto values = std::make_unique<std::deque<Value>>();
    Machine machine(*file, offset, *values);
    const Value* root = machine.run(progress);
    return {file, root, machine.offset(), std::move(values)};
}

} // namespace assay::tensors::pickle
