/** The command is installed under two layouts, so it cannot look for its package.json. A test compares them. */
export const VERSION = "0.1.0";
