"""Adds `unrecurse bt` to gdb: a backtrace that includes the calls waiting on heap stacks.

It reads only debug information and memory, so it works on a core file too. A loop's stack is found
by its variables in the function; a task's by the driver among the native frames. Both are
laid out in unrecurse.h.
"""

import itertools
import re

import gdb

DEFAULT_LIMIT = 1000


def variables_in(block):
    """The variables of a function, from `block` outwards."""
    while block:
        yield from (symbol for symbol in block if symbol.is_variable or symbol.is_argument)
        block = None if block.function else block.superblock


def variables_of(frame):
    try:
        return list(variables_in(frame.block()))
    except RuntimeError:  # it has no debug information
        return []


def fields_of(record):
    return [(field.name, record[field]) for field in record.type.strip_typedefs().fields()]


def is_resume_point(name):
    return re.fullmatch(r"resume(_\d+)?", name) is not None


class LoopStack:
    """Frames of one type, in a chain of chunks."""

    def __init__(self, frame, stem, is_growing):
        symbols = {symbol.name: symbol for symbol in variables_of(frame)}
        self.top, self.chunk = frame.read_var(f"{stem}_top"), frame.read_var(f"{stem}_chunk")
        # An optimizer may lose the top and the base, but the chunk's address is taken.
        if self.chunk:
            self.base, end = (self.chunk[edge].cast(self.top.type) for edge in ("base", "end"))
        elif f"{stem}_first" in symbols:
            first = frame.read_var(f"{stem}_first")
            self.base = first.address.cast(self.top.type)
            end = self.base + first.type.range()[1] + 1
        else:
            self.base = end = gdb.Value(0).cast(self.top.type)
        if is_growing:
            self.top = end
        calls = next(symbol for name, symbol in symbols.items()
                     if re.fullmatch(r"(active_)?calls(_\d+)?", name) and
                     str(symbol.type).startswith("const char * const"))
        self.name, *self.sites = (calls.value()[i].string() for i in range(calls.type.range()[1]))
        # Under that name, a call has its frame from the start, and not only while it waits.
        self.may_hold_running = calls.name.startswith("active") and not is_growing

    def runs(self):
        """The end of each chunk's frames and their number, innermost first."""
        yield self.top, int(self.top - self.base)
        chunk = self.chunk and self.chunk["previous"]
        while chunk:
            base, end = (chunk[edge].cast(self.top.type) for edge in ("base", "end"))
            yield end, int(end - base)
            chunk = chunk["previous"]

    def describe(self, record, is_running):
        fields = fields_of(record)
        has_point = is_resume_point(fields[0][0])
        point = int(fields.pop(0)[1]) if has_point else 0
        if is_running or point >= len(self.sites):
            return f"the newest frame of {self.name}, whose call may be running", fields
        site = self.sites[point]
        if record.type.strip_typedefs().code == gdb.TYPE_CODE_UNION:
            fields = fields_of(record["in_" + site.split()[0]])[1:]
        return site, fields

    def __len__(self):
        return sum(count for _, count in self.runs())

    def __iter__(self):
        is_running = self.may_hold_running
        for end, count in self.runs():
            for back in range(1, count + 1):
                yield self.describe((end - back).dereference(), is_running)
                is_running = False


class TaskStack:
    """Frames of many types, each linked to its caller's."""

    def __init__(self, driver):
        self.task, self.caller = driver.read_var("task"), driver.read_var("caller")
        self.chunk = self.task["chunk"]
        self.types = {}

    def links(self):
        paused = self.task["paused"]
        link = self.task["next"] if paused else self.caller
        while link:
            if link["site"]["call"]:
                yield link
            # Until the driver has it again, the last to pause does not know its caller.
            link = self.caller if link == paused else link["caller"]

    def frame_type(self, site):
        """It is local to the function that has the list of sites, in the resumer's file."""
        resumer = (site + 1).cast(gdb.lookup_type("void").pointer().pointer()).dereference()
        block = gdb.block_for_pc(int(resumer))
        stem = site["call"].string().split()[0] + "_step"
        for function in itertools.chain(block.static_block, block.global_block):
            if function.is_function and function.name.startswith(stem):
                code = gdb.block_for_pc(int(function.value().address))
                for symbol in variables_in(code):
                    if re.fullmatch(r"frame(_\d+)?", symbol.name) and "_frame" in str(symbol.type):
                        return symbol.type
        return None

    def __len__(self):
        return sum(1 for _ in self.links())

    def __iter__(self):
        for link in self.links():
            site = link["site"]
            if int(site) not in self.types:
                self.types[int(site)] = self.frame_type(site)
            pointer = self.types[int(site)]
            fields = fields_of(link.cast(pointer).dereference())[1:] if pointer else []
            yield site["call"].string(), fields


def is_support(frame, names):
    return frame is not None and re.fullmatch(rf"ur\d*_({names})", frame.name() or "") is not None


def stack_of(frame):
    """The heap stack whose calls wait for the native `frame`, or None."""
    is_growing = is_support(frame.newer(), "grow|reserve")
    for symbol in variables_of(frame):
        if symbol.name.startswith("stack") and re.fullmatch(r"struct ur\d*_chunk \*", str(symbol.type)):
            return LoopStack(frame, symbol.name.removesuffix("_chunk"), is_growing)
    return TaskStack(frame) if re.search(r"_cycle(_\d+)?_drive$", frame.name() or "") else None


def print_stack(stack, level, limit, is_in_handler):
    if is_in_handler and stack.chunk:
        print("(its heap stack was freed before the handler ran; break at ur_overflow instead)")
        return
    shown = 0
    for shown, (call, fields) in enumerate(itertools.islice(iter(stack), limit), 1):
        print(f"#{level}.{shown}  {call}")
        for name, value in fields:
            print(f"        {name} = {value}")
    if shown == limit and (left := len(stack) - shown):
        print(f"({left} more heap frames; `unrecurse bt N` shows N)")


class Backtrace(gdb.Command):
    """Print the native frames and, after a rewritten function's, its heap frames with their values.
Usage: unrecurse bt [N]
At most the innermost N frames of each heap stack are shown; by default 1000."""

    def invoke(self, argument, from_tty):
        if argument and not (argument.isdecimal() and int(argument) > 0):
            raise gdb.GdbError(f"unrecurse bt takes a number of frames, not '{argument}'")
        try:
            frame = gdb.newest_frame()
        except gdb.error:
            raise gdb.GdbError("No stack.") from None
        has_stack = is_in_handler = False
        for level in itertools.count():
            place = frame.find_sal()
            where = f" at {place.symtab.filename}:{place.line}" if place.symtab else ""
            print(f"#{level}  {frame.name() or '??'} (){where}")
            if is_support(frame, "overflow") and frame.newer():
                is_in_handler = not is_support(frame.newer(), "report")
            try:
                if (stack := stack_of(frame)) is not None:
                    has_stack = True
                    print_stack(stack, level, int(argument or DEFAULT_LIMIT), is_in_handler)
                    is_in_handler = False
            except (gdb.error, ValueError) as error:
                has_stack = True
                print(f"(its heap stack cannot be read here: {error}; try -O0 -g)")
            if (frame := frame.older()) is None:
                break
        if not has_stack:
            print("(no heap stack was found; rewritten code must be built with -g)")


class Prefix(gdb.Command):
    """Commands for code that unrecurse has rewritten."""


Prefix("unrecurse", gdb.COMMAND_STACK, prefix=True)
Backtrace("unrecurse bt", gdb.COMMAND_STACK)
