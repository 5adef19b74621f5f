"""Random cycles of one to four functions, with calls in every kind of statement.

Every call lowers `n`, and every loop is counted. A pure program stays small by a budget of calls
per activation; one with effects also burns the global `fuel`, so it can start at any depth.
"""

from contextlib import contextmanager

from generator.expressions import Expressions, Member, Variable

NAMES = ["a", "b", "sum", "value", "result", "frame", "stack", "state", "top", "resume", "depth"]
SCALARS = ["unsigned", "unsigned", "unsigned char", "short", "unsigned long", "_Bool"]
RESULTS = ["unsigned"] * 4 + ["unsigned char", "short", "unsigned long", "void", "void", "double",
                              "struct pair"]
# A name has one type in all members, so that a parameter can be passed on as it is.
PARAMETERS = {"x": "unsigned", "y": "unsigned", "byte": "unsigned char", "pair": "struct pair",
              "fixed": "const unsigned", "out": "unsigned *"}


class Body(Expressions):
    def __init__(self, listing, member, *shared):
        super().__init__(*shared)
        self.listing, self.member, self.add = listing, member, listing.add
        self.budget = self.random.randint(1, 7)
        self.statements_left = self.random.randint(1, 9)
        self.exits = []  # jump statements that are allowed here
        self.label_count = 0
        # Compilers reject a computed goto in a function that has a VLA or a cleanup.
        self.has_computed_gotos = "gnu" in self.features and self.random.random() < 0.25

    @contextmanager
    def inside(self, *exits, repeats=1, counter=None):
        outer = self.exits, self.repeats
        self.exits, self.repeats = self.exits + list(exits), self.repeats * repeats
        self.scopes.append({counter: Variable(counter, [counter], False)} if counter else {})
        yield
        self.scopes.pop()
        self.exits, self.repeats = outer

    def block(self, head="", tail=""):
        with self.listing.braces(head, tail), self.inside():
            for _ in range(self.random.randint(1, 2)):
                self.statement()

    def branch(self, head):
        if self.random.random() < 0.6:
            return self.block(head)
        self.add(head)
        with self.listing.indented():
            self.simple()

    def declare(self):
        random = self.random
        free = [name for name in NAMES if name not in self.scopes[-1]]
        if not free:
            return
        name = random.choice(free)
        self.scopes[-1][name] = None  # it hides an outer name in its own initializer already
        scalar, pair = random.choice(SCALARS), lambda: self.unsequenced("{{{}, {}}}", 2, 1, True)
        escapes = random.random() < 0.5

        def form(template, places=("@",), initial=self.value, is_writable=True, address=""):
            self.add(*template.replace("@", name).replace("INITIAL", initial()).split("\n"),
                     f"(void){name};")
            return Variable(name, [place.replace("@", name) for place in places], is_writable,
                            address.replace("@", name) if escapes else "",
                            needs_cast=not template.startswith(("unsigned @", "struct pair")))

        def scoped(template, **details):
            return form("unsigned @ = INITIAL;") if self.has_computed_gotos else form(template, **details)

        self.scopes[-1][name] = self.pick(
            always=[
                lambda: form(f"{scalar} @ = INITIAL;"),
                lambda: form(f"{scalar} @;\n@ = INITIAL;"),
                lambda: form(f"const {scalar} @ = INITIAL;", is_writable=False),
                lambda: form("unsigned @ = INITIAL;", address="&@"),
                lambda: form("unsigned @_first = n, @ = INITIAL + @_first;", address="&@"),
                lambda: form("unsigned @[3] = INITIAL;", ["@[0]", "@[1]", "@[n % 3]"], pair,
                             address="@"),
                lambda: form("struct pair @ = INITIAL;", ["@.low", "@.high"], pair, address="&@.low"),
                lambda: form("struct bits @ = INITIAL;", ["@.small", "@.large"], pair),
                lambda: form("struct { short tag; unsigned own; } @ = INITIAL;", ["@.tag", "@.own"],
                             pair),
                lambda: self.declare_static(name),
            ],
            macros=[lambda: form("DECLARE(@, INITIAL);", initial=lambda: f"({self.value()})",
                                 address="&@")],
            conditionals=[lambda: form(f"#ifdef ALTERNATE\n{scalar} @ = INITIAL;\n#else\n"
                                       "unsigned @ = n;\n#endif")],
            storage=[
                lambda: scoped("unsigned @[n % 3 + 1];\n@[0] = 1;\n@[n % 3] = INITIAL;",
                               places=("@",) if self.has_computed_gotos else
                               ("@[0]", "@[sizeof @ / sizeof *@ - 1]"), address="@"),
                lambda: form("unsigned *@ = alloca(sizeof *@);\n*@ = INITIAL;", ["@[0]"], address="@"),
                lambda: form("_Alignas(32) unsigned @ = INITIAL;", address="&@"),
                lambda: form("volatile unsigned @ = INITIAL;"),
            ],
            gnu=[
                lambda: form("typeof(n + 1u) @ = INITIAL;"),
                lambda: scoped(("" if self.is_pure else "__attribute__((cleanup(release))) ")
                               + "unsigned @ = INITIAL;"),
            ])

    def declare_static(self, name):
        self.add(f"static unsigned {name} = {self.random.randrange(9)};", f"(void){name};")
        return Variable(name, [name], not self.is_pure, f"&{name}")

    def assign(self):
        targets = [variable for variable in self.variables() if variable.is_writable]
        if not targets:
            return self.add(f"(void){self.value()};")
        target = self.random.choice(targets)
        place = self.random.choice(target.places)
        operator = self.random.choice(["=", "=", "+=", "^=", "*="])
        # A compound assignment reads its target in no fixed order with the call.
        loud = operator == "=" or self.is_pure or not target.address
        self.add(f"{place} {operator} {self.value(2, loud)};")

    def bare_call(self):
        if not self.may_call():
            return self.assign()
        self.add(f"{self.call(self.random.choice(self.members))};")

    def simple(self):
        forms = [self.assign, self.assign, self.bare_call]
        if not self.is_pure:
            forms.append(lambda: self.add(f"note({self.value()});"))
        self.random.choice(forms)()

    def final_value(self):
        """Mixes in several variables, so that a wrong one shows in the result."""
        value = self.value()
        for _ in range(self.random.randrange(4)):
            value = f"({value} * 5 + {self.atom(False)})"
        return value

    def leave(self):
        """One statement that returns."""
        alike = [member for member in self.members if member.result == self.member.result]
        if self.may_call() and self.random.random() < 0.35:
            call = self.call(self.random.choice(alike))
            return f"{{ {call}; return; }}" if self.member.result == "void" else f"return {call};"
        if self.member.result == "void":
            return "return;"
        return f"return {self.member.as_result(self.final_value())};"

    def jump(self):
        head = f"if ({self.condition()} == 0)"
        self.add(head, "    " + (self.random.choice(self.exits) if self.exits and
                                 self.random.random() < 0.7 else self.leave()))

    def if_else(self):
        self.branch(f"if ({self.condition(2)})")
        if self.random.random() < 0.3:
            self.branch(f"else if ({self.condition()})")
        if self.random.random() < 0.5:
            self.branch("else")

    def for_loop(self):
        counter = f"i{len(self.scopes)}"
        start = self.value(0)
        with self.inside("break;", "continue;", repeats=3, counter=counter):
            self.branch(f"for (unsigned {counter} = {start} % 2; {counter} < 1 + {self.value(0)} % 2; "
                        f"{counter} += 1 + {self.value(0)} % 2)")

    def macro_loop(self):
        counter = f"i{len(self.scopes)}"
        with self.inside("break;", "continue;", repeats=2, counter=counter):
            self.branch(f"REPEAT({counter}, 2)")

    def while_loop(self):
        with self.listing.braces(), self.inside("break;", "continue;", repeats=3):
            self.add("int turns = 0;")
            condition = f"(turns++ < 2 && {self.condition()})"
            if self.random.random() < 0.5:
                self.branch(f"while {condition}")
            else:
                self.block("do", f" while {condition};")

    def switch(self):
        labels = ["case 0:", "case 1:", "default:"]
        self.random.shuffle(labels)
        with self.listing.braces(f"switch ({self.value(1)} % 4)"), self.inside("break;"):
            for label in labels:
                self.branch(label)
                falls = label != labels[-1] and self.random.random() < 0.4
                self.add("__attribute__((fallthrough));" if falls else "break;")

    def new_label(self):
        self.label_count += 1
        return ["enter", "leave", "done", "again"][self.label_count % 4] + "_" * (self.label_count // 4)

    def goto_forward(self):
        label, condition = self.new_label(), f"{self.condition()} == 0"
        if self.has_computed_gotos:
            self.add(f"if ({condition})", f"    goto *(void *[]){{&&{label}, &&{label}}}[n % 2];")
        else:
            self.pick(always=[lambda: self.add(f"if ({condition})", f"    goto {label};")],
                      macros=[lambda: self.add(f"SKIP_IF(({condition}), {label});")])
        with self.inside(f"goto {label};"):
            self.block()
        self.add(f"{label}:;")

    def goto_back(self):
        label = self.new_label()
        with self.listing.braces(), self.inside(repeats=2):
            self.add("int rounds = 1;")
            self.block(f"{label}:")
            self.add(f"if (rounds-- > 0 && {self.condition()})", f"    goto {label};")

    def conditional(self):
        self.add(self.random.choice(["#ifdef ALTERNATE", "#ifndef ALTERNATE", "#if defined(ALTERNATE)"]))
        self.unscoped()
        if self.random.random() < 0.5:
            self.add("#else")
            self.unscoped()
        self.add("#endif")

    def macro_return(self):
        self.add(f"RETURN_IF(({self.condition()} == 0), {self.member.as_result(self.value(1))});")

    def with_effects(self, template):
        return self.assign() if self.is_pure else self.add(*template.format(self.value(1)).split("\n"))

    def unscoped(self):
        """Any statement but a declaration."""
        self.statements_left -= 1
        if self.statements_left < 0:
            return self.simple()
        self.pick(always=[self.simple] * 3 + [self.jump, self.jump, self.if_else, self.if_else,
                                              self.for_loop, self.while_loop, self.switch, self.block,
                                              self.goto_forward, self.goto_back],
                  macros=[self.macro_loop, self.macro_return],
                  conditionals=[self.conditional] * 3 + [lambda: self.with_effects("LOG(({}));")],
                  longjmp=[lambda: self.with_effects("if ({} % 23 == 0)\n    longjmp(on_escape, 1);")])

    def statement(self):
        if self.random.random() < 0.3:
            self.declare()
        with self.listing.removable():
            self.unscoped()

    def begin(self):
        member = self.member
        base = member.as_result("(unsigned)n * 3" + " + x" * ("x" in member.parameters))
        self.add("if (n <= 0)" if self.is_pure else "if (n <= 0 || fuel-- <= 0)",
                 f"    return {base}".rstrip() + ";")
        for name, type_ in member.parameters.items():
            self.add(f"(void){name};")
            self.scopes[0][name] = {
                "pair": Variable(name, ["pair.low", "pair.high"]),
                "out": Variable(name, ["out[0]"], not self.is_pure, "out"),
                "y": Variable(name, [name], address=self.random.choice(["&y", ""])),
            }.get(name, Variable(name, [name], "const" not in type_, needs_cast=name == "byte"))
        if member.is_variadic:
            self.add("va_list arguments;", "va_start(arguments, n);",
                     "unsigned extra = va_arg(arguments, unsigned);", "va_end(arguments);", "(void)extra;")
            self.scopes[0]["extra"] = Variable("extra", ["extra"])

    def write(self, successor):
        with self.listing.braces(f"static {self.member.declaration()}"):
            self.begin()
            for _ in range(self.random.randrange(3)):
                self.declare()
            count = self.random.randint(1, 4)
            closing = self.random.randrange(count)
            for index in range(count):
                if index != closing:
                    self.statement()
                    continue
                # The one call that is always there, and makes the members a cycle.
                self.add(f"unsigned below = {successor.as_unsigned(self.call(successor))};", "(void)below;")
                self.scopes[0]["below"] = Variable("below", ["below"])
            if not self.is_pure:
                for variable in self.random.sample(self.variables(), len(self.variables()) // 2):
                    with self.listing.removable():
                        self.add(f"note({variable.read(self.random)});")
            self.add(self.leave())
        self.add("")


def new_member(random, features, index):
    member = Member(f"$f{index}", random.choice(RESULTS))
    if "variadics" in features and random.random() < 0.3:
        member.is_variadic = True
    else:
        member.parameters = dict(random.sample(list(PARAMETERS.items()), random.randrange(4)))
        member.has_table = "pointers" in features and random.random() < 0.5
    return member


def declare_member(listing, member, features):
    listing.add(f"static {member.declaration()};")
    if "macros" in features:
        listing.add(f"#define {member.name}_CALL(...) {member.name}(__VA_ARGS__)")
    if member.has_table:
        with listing.braces(f"static {member.declaration(member.name + '_leaf')}"):
            listing.add(*(f"(void){name};" for name in ["n", *member.parameters]),
                        f"return {member.as_result('(unsigned)n')};")
        table = member.declaration(f"(*const {member.name}_table[2])")
        listing.add(f"{table} = {{{member.name}, {member.name}_leaf}};")


def write(listing, random, features):
    is_pure = random.random() < 0.3
    members = [new_member(random, features, index)
               for index in range(random.choice([1, 1, 1, 2, 2, 3, 4]))]
    for member in members:
        declare_member(listing, member, features)
    listing.add("")
    for member, successor in zip(members, members[1:] + members):
        Body(listing, member, random, features, members, is_pure).write(successor)

    caller = Expressions(random, features, members, is_pure)
    with listing.braces("static void $start(int n)"):
        if "longjmp" in features:
            listing.add("if (setjmp(on_escape))", "    return;")
        for member in members[:random.randint(1, 2)]:
            listing.add("fuel = n + 40;", f"note({member.as_unsigned(caller.call(member, 0))});")
    with listing.braces("static void $run(int depth)"):
        listing.add("for (int n = 1; n < 5; n++)", "    $start(n);",
                    "$start(depth > 0 ? 5 : 0);" if is_pure else "$start(depth);")
