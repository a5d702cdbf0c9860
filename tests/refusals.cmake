# Mistakes that must not compile, each with the one message that a user should see.

function(add_refusal name message code)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/refusals/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" @ONLY CONTENT
    "#include <retick/retick.hpp>\n#include <unordered_map>\nusing namespace retick;
@code@\nRETICK_GAME(<Kind>())\n")
  add_test(NAME Refusal.${name} COMMAND "${CMAKE_CXX_COMPILER}" -std=c++20 -fsyntax-only ${ARGN}
           "-I${PROJECT_SOURCE_DIR}/include" -isystem "${RETICK_BOOST_HEADERS}" "${source}")
  set_tests_properties(Refusal.${name} PROPERTIES
    PASS_REGULAR_EXPRESSION "error: [^\n]*${message}" FAIL_REGULAR_EXPRESSION "error: .*error: ")
endfunction()

set(not_state "cannot be game state")
add_refusal(Pointer "a pointer cannot be saved" "struct Kind { Kind* target; };")
add_refusal(View ${not_state} "struct Kind { std::string_view name; };")
add_refusal(UnorderedMap ${not_state} "struct Kind { std::unordered_map<int, int> scores; };")
add_refusal(BaseClass ${not_state} "struct Base { int hp; }; struct Kind : Base { int coins; };")
add_refusal(CArray ${not_state} "struct Kind { int cells[4]; };")
add_refusal(Constructor ${not_state} "struct Kind { Kind() {} int hp; };")
add_refusal(NestedPointer "a pointer cannot be saved"
  "struct Inner { std::vector<int*> all; }; struct Kind { Inner inner; };")
add_refusal(MisspeltHook "void update.World& w." "struct Kind { void udpate(World&) {} };")
add_refusal(WrongArguments "void on_touch" "struct Kind { void on_touch(Touch) {} };")
add_refusal(DrawThatIsNotConst "void draw.Canvas& c. const" "struct Kind { void draw(Canvas&) {} };")
add_refusal(FastMath "-ffast-math" "struct Kind {};" -ffast-math)
