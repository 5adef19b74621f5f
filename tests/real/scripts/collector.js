// Long chains, cycles and finalizers, for reference counts and for mark-and-sweep.
var finalized = 0;
function chain(length, isRing) {
    var head = {}, node = head;
    for (var i = 0; i < length; i++) node = node.next = {items: [i, {}]};
    if (isRing) node.next = head;
    Duktape.fin(head, function () { finalized += JSON.parse('[1]')[0]; });
    return head;
}
for (var round = 0; round < 20; round++) {
    var kept = chain(3000, round % 2);
    Duktape.gc();
}
kept = null;
Duktape.gc();
Duktape.gc();
print(finalized);
