"""Random expressions around recursive calls.

Every expression has type unsigned, so arithmetic wraps. Order cannot matter: in a pure program
no call has an effect, and otherwise only one of any unsequenced operands is "loud". A loud operand
may call and may read what a callee can write; a quiet one reads only the function's own locals.
"""

from dataclasses import dataclass, field


@dataclass
class Variable:
    name: str
    places: list  # its scalar lvalues
    is_writable: bool = True
    address: str = ""  # an `unsigned *` to it, if it is one whose address may be passed down
    needs_cast: bool = False

    def read(self, random):
        return "(unsigned)" * self.needs_cast + random.choice(self.places)


@dataclass
class Member:
    name: str
    result: str
    parameters: dict = field(default_factory=dict)  # name to type, after `int n`
    is_variadic: bool = False
    has_table: bool = False

    def declaration(self, name=None):
        parameters = ["int n", *(f"{type_} {name}" for name, type_ in self.parameters.items())]
        return f"{self.result} {name or self.name}({', '.join(parameters + ['...'] * self.is_variadic)})"

    def as_unsigned(self, call):
        return {"void": "({}, 1u)", "struct pair": "{}.high", "unsigned": "{}",
                "double": "(unsigned)({} * 4)"}.get(self.result, "(unsigned){}").format(call)

    def as_result(self, value):
        return {"void": "", "struct pair": "(struct pair){{1u, {}}}",
                "double": "({}) % 999 / 4.0"}.get(self.result, "{}").format(value)


class Expressions:
    def __init__(self, random, features, members, is_pure):
        self.random, self.features, self.members, self.is_pure = random, features, members, is_pure
        self.scopes = [{}]
        self.budget = 0  # calls that one activation may still make
        self.repeats = 1  # how often the code being written may run in one activation

    def variables(self):
        visible = {name: variable for scope in self.scopes for name, variable in scope.items()}
        return [variable for variable in visible.values() if variable]

    def pick(self, **groups):
        """Calls one of the forms; each keyword names the feature that its forms need."""
        forms = [form for feature, group in groups.items()
                 if feature == "always" or feature in self.features for form in group]
        return self.random.choice(forms)()

    def atom(self, loud):
        readable = [variable for variable in self.variables()
                    if loud or self.is_pure or not variable.address]
        if readable and self.random.random() < 0.75:
            return self.random.choice(readable).read(self.random)
        return self.pick(always=[lambda: f"{self.random.randrange(1, 60)}u", lambda: "(unsigned)n"],
                         macros=[lambda: "LEVEL"])

    def loudness(self, count, loud):
        chosen = self.random.randrange(count)
        return [loud and (self.is_pure or index == chosen) for index in range(count)]

    def unsequenced(self, template, count, depth, loud):
        return template.format(*(self.value(depth, one) for one in self.loudness(count, loud)))

    def sequenced(self, template, count, depth, loud):
        return template.format(*(self.value(depth, loud) for _ in range(count)))

    def twice(self, template, depth, loud):
        self.repeats *= 2
        text = self.unsequenced(template, 2, depth, loud)
        self.repeats //= 2
        return text

    def may_call(self):
        return self.budget >= self.repeats

    def value(self, depth=2, loud=True):
        random = self.random
        if loud and self.may_call() and random.random() < (0.3 if depth > 0 else 0.45):
            member = random.choice(self.members)
            return member.as_unsigned(self.call(member, depth - 1))
        if depth <= 0 or random.random() < (0.2 if loud else 0.6):
            return self.atom(loud)
        inner = (depth - 1, loud)
        operator = random.choice("+-*^|&")
        return self.pick(
            always=[
                *[lambda: self.unsequenced(f"({{}} {operator} {{}})", 2, *inner)] * 4,
                lambda: self.unsequenced("({} >> {} % 8)", 2, *inner),
                lambda: self.unsequenced("(unsigned)({} < {})", 2, *inner),
                lambda: self.unsequenced("blend({}, {})", 2, *inner),
                lambda: self.sequenced("(unsigned)({} % 2 && {} % 4)", 2, *inner),
                lambda: self.sequenced("(unsigned)({} % 2 || {} % 4)", 2, *inner),
                lambda: self.sequenced("({} % 2 ? {} : {})", 3, *inner),
                lambda: self.sequenced("((void){}, {})", 2, *inner),
                lambda: self.sequenced(random.choice(["(~{})", "(-{})", "(unsigned)(short){}"]),
                                       1, *inner),
                lambda: self.sequenced('(unsigned)"subscript"[{} % 9]', 1, *inner),
                lambda: self.sequenced("(unsigned)sizeof({})", 1, *inner),
                lambda: self.sequenced("note({})" if loud and not self.is_pure else "{}", 1, *inner),
            ],
            macros=[
                lambda: self.twice("LARGER({}, {})", *inner),
                lambda: self.sequenced("SPELLED({})", 1, *inner),
                lambda: self.sequenced("WRAPPED({})", 1, *inner),
            ],
            gnu=[
                lambda: self.sequenced("({} % 3 ?: {})", 2, *inner),
                lambda: f"({{ unsigned held{depth} = {self.value(*inner)}; "
                        f"held{depth} ^ {self.value(*inner)}; }})",
            ],
            storage=[lambda: self.sequenced("_Generic(n, int: {}, default: {})", 2, *inner)])

    def condition(self, depth=1):
        return f"{self.value(depth)} % {self.random.choice([2, 3, 3])}"

    def argument(self, type_, depth, loud):
        if type_ == "struct pair":
            return self.unsequenced("((struct pair){{{}, {}}})", 2, depth, loud)
        if type_ != "unsigned *":
            return self.value(depth, loud)
        addresses = [variable.address for variable in self.variables() if variable.address]
        if "storage" in self.features:
            addresses.append(f"&(unsigned){{{self.atom(False)}}}")
        return self.random.choice(addresses or ["&global"])

    def call(self, member, depth=1):
        random = self.random
        self.budget -= self.repeats
        wanted = list(member.parameters.items()) + [("", "unsigned")] * member.is_variadic
        arguments = [random.choice(["n - 1"] * 5 + ["n - 2", "n / 2"])]
        visible = {variable.name: variable.places for variable in self.variables()}
        for (name, type_), loud in zip(wanted, self.loudness(len(wanted) or 1, True)):
            is_parameter = name in self.scopes[0] and self.scopes[0][name].places is visible.get(name)
            may_read = loud or self.is_pure or not (is_parameter and self.scopes[0][name].address)
            passes_on = is_parameter and may_read and random.random() < 0.4
            arguments.append(name if passes_on else self.argument(type_, depth, loud))
        listed = ", ".join(arguments)
        if member.has_table and random.random() < 0.6:
            return f"{member.name}_table[{self.atom(False)} % 4 == 0]({listed})"
        return self.pick(always=[lambda: f"{member.name}({listed})"] * 4,
                         macros=[lambda: f"APPLY({member.name}, {listed})",
                                 lambda: f"{member.name}_CALL({listed})"])
