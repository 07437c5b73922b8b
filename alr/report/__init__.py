"""Writers of tables, figures and pages. A study describes its report; nothing here knows one."""
