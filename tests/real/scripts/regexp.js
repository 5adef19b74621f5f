// Backtracking, groups, look-ahead and callbacks from replace.
var patterns = [/^(a|ab)*c$/, /((\w+)@(\w+))\.org/, /(x+x+)+y/, /(?=(a+))\1b/, /(?:(a)|(b)|c){2,5}?$/];
var texts = ['ababababac', 'mail to user@example.org', 'xxxxxxxxxxxx', 'aaab', 'abcabc'];
var matches = 0;
for (var i = 0; i < 2500; i++) {
    var found = new RegExp(patterns[i % 5].source).exec(texts[Math.floor(i / 5) % 5]);
    if (i < 25) print(JSON.stringify(found));
    if (found) matches += found.length;
}
print(matches);
print('one (two) three'.replace(/\w+/g, function (word) {
    return word.replace(/[aeiou]/g, function (vowel) { return vowel.toUpperCase(); });
}));
