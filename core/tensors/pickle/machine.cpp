// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/pickle/machine.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/tensors/containers/reader.h"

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
            if (std::max({m_values.size(), m_stack.size(), m_marks.size(), m_memo.size()}) > limits::pickleValues) {
                throwFailure("it holds more than the limit of {} Python objects; save arrays, not lists of numbers",
                             limits::pickleValues);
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
        case BinFloat:
            push(Kind::Float).real = std::bit_cast<double>(qbswap(m_reader.take<quint64>())); break;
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
        case SetItem: extend(popSome(2)); break;
        case Appends: case SetItems: case AddItems: extend(popToMark()); break;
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
        throwFailure("its pickle is damaged at byte {}: {}", m_reader.offset() - 1, cause);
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
    auto values = std::make_unique<std::deque<Value>>();
    Machine machine(*file, offset, *values);
    const Value* root = machine.run(progress);
    return {file, root, machine.offset(), std::move(values)};
}

} // namespace assay::tensors::pickle
