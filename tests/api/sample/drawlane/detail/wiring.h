int drl_wire_gauge(void);
int drl_wire_untyped(void);
