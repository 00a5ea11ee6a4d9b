// As in bonjour-service, the module is the class, and the other exports are its members.
module.exports = require("./cjs/index.js").Bonjour;
