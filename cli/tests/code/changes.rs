//! A summary of a change names what is gone as well as what is there.

use crate::judge;

const PLANS: &str = "
--- plan.py
def reject_plan(): pass
def make_plan(): pass
--- other.py
def run_all(): pass
";

#[test]
fn what_is_said_to_be_removed_must_not_be_there() {
    let text = "
        C Removed `reject_plan()`.
        U Removed `old_check()`.
        UC Deleted the unused helpers `old_check()` and `reject_plan()`.
        C The `reject_plan()` function has been removed.
        C `reject_plan()` no longer exists.
        U `old_check()` was dropped.
        C Removed `plan.py`.
        U Removed `legacy/old.py`.
        SC Added `make_plan()` and removed `reject_plan()`.
        US Removed `old_check()`. Use `make_plan()`.
        US Renamed `old_check()` to `make_plan()`.
        CC Renamed `reject_plan()` to `refuse_plan()`.
        US Replaced `old_check()` with `make_plan()`.
        CS Removed `reject_plan()` from `plan.py`.
        SS Removed `reject_plan()` from `other.py`.
        US Removed `old_check()` from `plan.py`.";
    judge(PLANS, text);
}

#[test]
fn a_name_that_is_only_near_a_removal_stays() {
    let text = "
        S Removed the call to `reject_plan()`.
        U Removed the call to `old_check()`.
        S Removed `reject_plan()` from the hot path.
        S We did not remove `reject_plan()`.
        SS `make_plan()` deletes `plan.py`.
        S `make_plan()` removed the stale rows.
        C `old_check()` removes the stale rows.";
    judge(PLANS, text);
}
