// Nested functions, statements and expressions, compiled again and again.
function expression(depth) {
    if (depth === 0) return 'x';
    var inner = expression(depth - 1);
    return ['(' + inner + ' + 1)', '[' + inner + '][0]', '({k: ' + inner + '}).k',
            '(function (x) { return ' + inner + '; })(x * 2)', '(x ? ' + inner + ' : 0)'][depth % 5];
}
function statement(depth) {
    if (depth === 0) return 'x += ' + expression(12) + ';';
    var inner = statement(depth - 1);
    return ['if (x) { ' + inner + ' }', 'do { ' + inner + ' } while (false);',
            'switch (1) { case 1: ' + inner + ' }', 'try { ' + inner + ' } finally { x++; }'][depth % 4];
}
var total = 0;
for (var i = 0; i < 400; i++) total += new Function('x', statement(i % 25) + ' return x;')(i + 1);
print(total);

function fib(n) { return n < 2 ? n : fib(n - 1) + fib(n - 2); }
print(fib(22));
print([5, 3, 9, 1, 7].map(fib).sort(function (a, b) { return b - a; }).join());
