// As it is collected, this file takes in every module that it leads to, so that a table is one
// download. No two of them may have the same name at their top level. See frontend/joining.py.

import "./practice.js";
