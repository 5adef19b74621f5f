// Nested values through JSON and CBOR, with revivers, replacers and toJSON.
function value(depth) {
    if (depth === 0) return [1.5, 'text\n', null, true];
    return {list: [value(depth - 1), depth], more: depth % 2 ? value(depth - 1) : {}};
}
var text = JSON.stringify(value(12)), length = 0;
for (var i = 0; i < 40; i++) {
    var parsed = JSON.parse(text, function (key, v) { return typeof v === 'number' ? v + i : v; });
    length += JSON.stringify(parsed, function (key, v) { return v === null ? 0 : v; }, i % 3).length;
}
print(length);
print(JSON.stringify({a: {toJSON: function () { return JSON.parse(JSON.stringify(value(2))); }}}));
print(Duktape.enc('jx', value(3)));
print(JSON.stringify(CBOR.decode(CBOR.encode(value(3)))));
