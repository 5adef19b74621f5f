"""Small functions in the shapes that have a shortcut, and near misses of each.

A near miss differs in one detail that makes the shortcut wrong: a narrower type on the way, a
second operator, an operand that the callee changes, or an effect after the call.
"""

UNSIGNED = ["unsigned", "unsigned long"]
TYPES = UNSIGNED * 2 + ["unsigned char", "unsigned short", "signed char", "short", "int", "long",
                        "_Bool", "float", "double"]
BASE_TESTS = ["n <= 0", "n < 2", "n <= 0 || n == 3", "note(n) == 0 || n < 0", "!(n > 0)"]


class Shapes:
    def __init__(self, listing, random):
        self.listing, self.add = listing, listing.add
        self.choice, self.chance = random.choice, lambda odds: random.random() < odds
        self.type = self.choice(TYPES)

    def operator(self, is_tree):
        """One that cannot overflow the type, given operands below 100."""
        if self.type in ("float", "double"):
            return self.choice("++-")
        wraps = self.type in UNSIGNED or "char" in self.type or ("short" in self.type and not is_tree)
        return self.choice([*"+++^&|-", "&&", "||", "max"] + ["*"] * 3 * wraps)

    def operand(self, source):
        forms = ["(int)({} % 90)", "(int)({} % 7) - 3", "{} % 90u | 1", "1", "(char)({} % 50)",
                 "(long)({} % 90)"]
        if self.type in ("int", "long", "float", "double"):
            del forms[2]  # an unsigned operand would make a negative sum huge
        if self.type in ("float", "double"):
            forms.append("0.1 * ({} % 9)")
        return f"({self.choice(forms).format(source)})"

    def effect(self, source, odds=0.2):
        if self.chance(odds):
            with self.listing.removable():
                self.add(self.choice(["note({});", "global += {};"]).format(source))

    def combine(self, calls, operand):
        """Returns the calls and the operand joined by an operator, in one of several spellings."""
        operator = self.operator(len(calls) > 1)
        # Calls may have effects, so two of them never share an expression here.
        if operator == "max" or self.chance(0.4) or len(calls) > 1:
            held = self.type if self.chance(0.8) or self.type in ("float", "double") else "signed char"
            self.add(*(f"{held} part{index} = {call};" for index, call in enumerate(calls)))
            calls = [f"part{index}" for index in range(len(calls))]
            if self.chance(0.25):
                operand = self.operand("global")
            if self.chance(0.15):
                self.add("note(5);")
        terms = list(calls)
        terms.insert(self.choice([0, len(terms)]), operand)
        if operator == "max":
            self.add(f"{self.type} best = {terms[0]};",
                     *(f"if (({self.type}){term} > best) best = {term};" for term in terms[1:]),
                     f"return best{self.choice(['', ' + 1'])};")
        elif len(operator) == 1 and self.chance(0.25):
            self.add(f"{self.type} total = {terms[0]};",
                     *(f"total {operator}= {term};" for term in terms[1:]), "return total;")
        else:
            self.add(f"return {f' {operator} '.join(terms)};")

    def fold(self, parameter, base_test, source, calls):
        if "note" not in base_test and len(calls) > 1 and self.chance(0.6):
            return self.pure_fold(parameter, base_test, source, calls)
        with self.listing.braces(f"static {self.type} $f({parameter})"):
            self.add(f"if ({base_test})", f"    return {self.choice(['0', '1', '7', 'global % 9'])};")
            self.effect(source, 0.4)
            if self.chance(0.35):
                with self.listing.braces(f"if ({source} % 3 == 1)"):
                    if self.chance(0.4):
                        self.add(f"return {calls[0]};")
                    else:
                        self.combine(calls[:1], self.operand(source))
            self.combine(calls, self.operand(source))

    def pure_fold(self, parameter, base_test, source, calls):
        operator = self.operator(True).replace("max", "+")
        terms = list(calls)
        if self.chance(0.7):
            terms.insert(self.choice([0, 1, 2]), self.operand(source))
        value, base = f" {operator} ".join(terms), self.choice(["0", "1", "3"])
        with self.listing.braces(f"static {self.type} $f({parameter})"):
            if self.chance(0.4):
                self.add(f"return {base_test} ? {base} : {value};")
            else:
                self.add(f"if ({base_test})", f"    return {base};", f"return {value};")

    def show(self, call):
        real = self.type in ("float", "double")
        return [f'printf("%a\\n", (double){call});' if real else f'printf("%lx\\n", (unsigned long){call});']

    def linear_numbers(self):
        self.fold("int n", self.choice(BASE_TESTS), "n", [f"$f(n - {self.choice([1, 1, 2])})"])
        return self.show("$f(n)")

    def branching_numbers(self):
        self.fold("int n", self.choice(BASE_TESTS), "n",
                  ["$f(n - 1)", self.choice(["$f(n - 2)", "$f(n / 2)"])])
        return self.show("$f(n % 13)")

    def list_fold(self):
        test = self.choice(["node == NULL", "!node", "!node || !node->next"])
        self.fold("const struct node *node", test, "node->value", ["$f(node->next)"])
        return self.show("$f(make_list(n, 5))")

    def tree_fold(self):
        test = self.choice(["node == NULL", "!node", "!node || node->value % 11 == 3"])
        self.fold("const struct node *node", test, "node->value", ["$f(node->next)", "$f(node->other)"])
        return self.show("$f(make_tree(n, 11))")

    def greater(self, a, b, step):
        """Returns the greater plus the step, or now and then something that only looks like it."""
        sign = self.choice([">", ">=", "<", "<="])
        first, second = (a, b) if (sign[0] == ">") == self.chance(0.85) else (b, a)
        other = step if self.chance(0.85) else " + 2"
        self.add(*self.choice([
            [f"return ({a} {sign} {b} ? {first} : {second}){step};"],
            [f"return {a} {sign} {b} ? {first}{step} : {second}{other};"],
            [f"if ({a} {sign} {b})", f"    return {first}{step};", f"return {second}{other};"],
            [f"if ({a} {sign} {b}) {{", f"    return {first}{step};", "} else {",
             f"    return {second}{other};", "}"],
            [f"return $pick({a}, {b}){step};"]]))

    def height(self):
        self.type = self.choice(["int", "int", "long", "unsigned", "unsigned long", "signed char"])
        with self.listing.braces(f"static {self.type} $pick({self.type} a, {self.type} b)"):
            self.add(self.choice(["return a > b ? a : b;", "if (a < b) return b; return a;",
                                  "return a < b ? a : b;", "global++; return a > b ? a : b;"]))
        with self.listing.braces(f"static {self.type} $f(const struct node *node)"):
            self.add("if (node == NULL)", f"    return {self.choice(['0', '0', '1', '-1', 'global % 5'])};")
            if self.chance(0.3):
                self.add("if (node->value % 13 == 5)", f"    return {self.choice(['0', '9'])};")
            self.effect("node->value")
            if self.chance(0.3):
                self.add("if (node->value % 3 == 1)", f"    return {self.choice('012')} + $f(node->next);")
            self.add(f"{self.type} a = $f(node->next);")
            self.effect("a", 0.1)
            self.add(f"{self.type} b = $f(node->other);")
            self.greater("a", "b", self.choice([" + 1", " + 1", " + 3", "", " - 1"]))
        return ["note((unsigned)$pick(1, 2));", *self.show("$f(make_tree(n, 11))")]

    def running_total(self):
        self.type = self.choice([*UNSIGNED, "int", "long", "unsigned char"])
        operator = self.choice("+++^|" + "*" * (self.type in UNSIGNED))

        def update(value):
            return f"total {operator if self.chance(0.9) else self.choice('-^')}= {value};"

        with self.listing.braces(f"static {self.type} $f(const struct node *node)"):
            start = f"{self.type} total = {self.choice(['0', '1', self.operand('global')])};"
            base = ["if (node == NULL)", f"    return {self.choice('017')};"]
            self.add(*self.choice([[*base, start]] * 3 + [[start, *base]]))
            self.effect("node->value")
            with self.listing.braces("for (int side = 0; side < 2; side++)"):
                self.add(update("$f(side ? node->other : node->next)"))
                if self.chance(0.5):
                    self.add(self.choice([
                        update(self.operand("node->value")), update(self.operand("global++")),
                        "total++;", "note((unsigned)total);", "if (total % 7 == 3) break;",
                        "if (node->value % 7 == 3) return total;", "if (node->value % 7 == 3) return 2;",
                        "if (node->value % 7 == 3) total = 1;"]))
            self.add(f"return total{self.choice(['', '', f' {operator} 3', ' / 2', ' ^ total / 2'])};")
        return self.show("$f(make_tree(n, 11))")

    def stepping(self):
        """Parameters that change by steps, which can be undone unless something else moves them."""
        kind = self.choice(["int", "unsigned", "unsigned char", "long", "double"])

        def call(down):
            return f"$f(n - {down}, {self.choice(['k', 'k + 1', 'k + 1', 'k - 3', 'k / 2', '2 - k'])})"

        with self.listing.braces(f"static unsigned $f(int n, {kind} k)"):
            self.add(f"if ({self.choice(BASE_TESTS)})", "    return (unsigned)(long)k;")
            if self.chance(0.3):
                self.add("if (n % 5 == 2)", self.choice([f"    return {call(1)};", "    k += 2;", "    n--;"]))
            self.add(f"unsigned held = {call(1)};")
            if self.chance(0.5):
                self.add("if (n < 7)", f"    held ^= {call(2)};")
            self.add(f"return blend(held, {self.choice(['n', '(unsigned)(long)k', 'n + (unsigned)(long)k'])});")
        return ['printf("%x\\n", $f(n, 9));']

    def switch_walk(self):
        subject = self.choice(["node->value % 5"] * 3 + ["note(node->value) % 5", "node->value & 3"])
        labels = [f"case {value}:" for value in range(self.choice([2, 3, 4]))] + ["default:"]
        leaves = [["return node->value;"], ["return note(3);"], ["return global;"],
                  ["global++;", "return 2;"], ["break;"], [], ["global += 2;", "__attribute__((fallthrough));"]]
        walks = [["return $f(node->next) + 1;"], ["return $f(node->next) / 3;"],
                 ["held = $f(node->other);", "return blend(held, $f(node->next));"]]
        with self.listing.braces("static unsigned $f(const struct node *node)"):
            self.add("unsigned held;", "if (node == NULL)", "    return 1;")
            with self.listing.braces(f"switch ({subject})"):
                for label in labels:
                    code = self.choice([leaves, walks])
                    self.add(label, *self.choice(code[:5] if label == "default:" else code))
            self.add("held = $f(node->next);", "return held * 3 + $f(node->other);")
        return ['printf("%x\\n", $f(make_tree(n, 7)));']

    def tail(self):
        def call():
            values = [self.choice(["a", "b", "a + b", "b * 3u + n", "a ^ n", "b - 1"]) for _ in "ab"]
            return f"$f(n - 1, {', '.join(values)})"

        self.type = self.choice(TYPES[:8])
        narrowed = self.choice(["", "", "", "(unsigned char)"])
        with self.listing.braces(f"static {self.type} $f(int n, unsigned a, {self.type} b)"):
            self.add(f"if ({self.choice(BASE_TESTS)})", "    return a * 3 + b;")
            self.effect("a")
            self.add(*self.choice([
                [f"return {narrowed}{call()};"],
                [f"return a % 2 ? {call()} : {call()};"],
                [f"{self.type} result = {call()};", "return result;"],
                ["if (a % 3 == 0)", f"    return {call()};", "a += n;", f"return {call()};"],
                [f"return n % 50 == 7 || {call()};"],
                [f"{call()};", "return b;"]]))
        return self.show("$f(n, 1, 2)")

    def traversal(self):
        steps = [["$f(node->next);"], ["$f(node->other);"]][:self.choice([1, 2, 2])]
        if self.chance(0.3):
            steps = [[f"if ({step[3:-2]})", f"    {step}"] for [step] in steps]
        steps.insert(self.choice([0, 1, 2]), [self.choice(
            ["note(node->value);", "node->value += global++;", "node->next = node->other = NULL;"])])
        with self.listing.braces("static void $f(struct node *node)"):
            if self.chance(0.6):
                self.add("if (node == NULL)", "    return;", *sum(steps, []))
            else:
                with self.listing.braces("if (node != NULL)"):
                    self.add(*sum(steps, []))
        return ["$f(make_tree(n, 3));"]

    def watch(self):
        """Touches links that callers are about to store, which forbids storing them early."""
        if self.chance(0.25):
            self.add("if (first_node != NULL)", self.choice([
                "    note(place_of(first_node->next));", "    global += first_node->next != NULL;",
                "    first_node->other = first_node->next;", "    first_node->next = NULL;"]))

    def after_store(self, name):
        if self.chance(0.2):
            self.add(self.choice([f"{name}->value += 1;", f"note({name}->value);",
                                  f"note(place_of({name}->next));"]))

    def stored_list(self):
        with self.listing.braces("static struct node *$f(struct node *node, struct node *spare)"):
            self.add("if (node == NULL)", f"    return {self.choice(['NULL', 'spare', 'node'])};",
                     "(void)spare;")
            self.watch()
            self.effect("node->value")
            if self.chance(0.4):
                self.add("if (node->value % 3 == 0)", "    return $f(node->next, spare);")
            name, argument = "node", "node->next, spare"
            if self.chance(0.3):
                self.add("if (spare != NULL && spare->value < node->value) {",
                         "    spare->next = $f(node, spare->next);", "    return spare;", "}")
            elif self.chance(0.5):
                name = "twin"
                self.add("struct node *twin = new_node(node->value * 2, node, NULL);")
            link = self.choice(["next", "next", "next", "other"])
            self.add(*self.choice([[f"{name}->{link} = $f({argument});"]] * 3 + [
                [f"struct node *rest = $f({argument});", f"{name}->{link} = rest;"]]))
            self.after_store(name)
            self.add(f"return {self.choice([name] * 5 + [f'{name}->{link}', 'spare'])};")
        return ["first_node = make_list(n, 2);", "note(place_of($f(first_node, make_list(n / 2, 5))));"]

    def stored_tree(self):
        with self.listing.braces("static struct node *$f(struct node *node, unsigned key)"):
            self.add("if (node == NULL)", f"    return {self.choice(['NULL', 'new_node(key, 0, 0)'])};",
                     "(void)key;")
            self.watch()
            self.add(*self.choice([
                ["if (key % 4 != node->value % 4)", "    node->next = $f(node->next, key);", "else",
                 "    node->other = $f(node->other, key + 1);"],
                ["node->next = $f(node->next, key);", "node->other = $f(node->other, key);"],
                ["struct node *old = node->next;", "node->next = $f(node->other, key);",
                 "node->other = $f(old, key);"],
                ["node = new_node(node->value, node->next, node->other);",
                 "node->other = $f(node->other, key);", "node->next = $f(node->next, key + 1);"]]))
            self.after_store("node")
            self.add("return node;")
        return ["first_node = make_tree(n, 3);", "note(place_of($f(first_node, n)));"]


def write(listing, random):
    shapes = Shapes(listing, random)
    uses = random.choice([shapes.linear_numbers, shapes.linear_numbers, shapes.branching_numbers,
                          shapes.list_fold, shapes.tree_fold, shapes.height, shapes.running_total,
                          shapes.stepping, shapes.switch_walk,
                          shapes.tail, shapes.traversal,
                          shapes.stored_list, shapes.stored_list, shapes.stored_tree])()
    with listing.braces("static void $run(int depth)"):
        with listing.braces("for (int turn = 0; turn < 6; turn++)"):
            listing.add("int n = turn < 5 ? turn : depth;", *uses)
