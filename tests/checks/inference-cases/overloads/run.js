const { convert, double, Dial } = require('./lib');
convert('a');
convert(1);
double('a');
double(1);
new Dial().level(2).level();
