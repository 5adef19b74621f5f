// Errors thrown from deep inside the compiler, the codecs, callbacks and coroutines.
function repeat(text, count) { return new Array(count + 1).join(text); }
var ring = {};
ring.inner = {outer: ring};
var attempts = [
    function () { eval(repeat('(', 60) + '1 +' + repeat(')', 60)); },
    function () { JSON.parse(repeat('[', 200) + '?'); },
    function () { JSON.stringify(ring); },
    function () { new RegExp(repeat('(', 100) + 'a'); },
    function () { [3, 2, 1].sort(function () { return null.field; }); },
    function () { return '' + {toString: function () { return [1].map(function () { throw 'own'; }); }}; },
    function () { Duktape.Thread.resume(new Duktape.Thread(function () { throw new Error('inside'); })); }
];
var limits = [
    function () { JSON.parse(repeat('[', 5000)); },
    function () { eval(repeat('[', 5000)); },
    function () { (function again() { [0].forEach(again); })(); }
];
function outcome(attempt) {
    try { attempt(); } catch (error) { return String(error); }
    return 'no error';
}
attempts.concat(limits).map(outcome).forEach(function (text) { print(text); });
var length = 0;
for (var i = 0; i < 3500; i++) length += outcome(attempts[i % attempts.length]).length;
print(length);
