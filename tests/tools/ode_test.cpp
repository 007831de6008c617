#include <cmath>

#include "tools/program.hpp"

namespace pawl::test {
namespace {

using ::testing::AllOf;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using ::testing::StartsWith;

class Ode : public Program {
 protected:
  double last_number(const Arguments& arguments, const std::string& key) {
    return std::stod(value_of(last_event(arguments), key));
  }
};

TEST_F(Ode, PrintsATableCsvOrJson) {
  Arguments arguments{"ode",       "y1' = -y1 + y2", "y2' = y1 - 2*y2", "--init",
                      "y1=0,y2=1", "--until=1",      "--dt=0.5",        "--method=euler"};
  EXPECT_EQ(run(arguments),
            "          t           y1           y2\n"
            "0.000000000  0.000000000  1.000000000\n"
            "0.500000000  0.500000000  0.000000000\n"
            "1.000000000  0.250000000  0.250000000\n");
  EXPECT_THAT(last_event(arguments),
              HasSubstr(R"("dt":0.500000000,"t":1.000000000,"values":{"y1":0.250000000,"y2":0.250000000}})"));
  arguments.insert(arguments.end(), {"--csv", "--every=5"});
  EXPECT_EQ(run(arguments), "t,y1,y2\n0.000000000,0.000000000,1.000000000\n1.000000000,0.250000000,0.250000000\n");
}

TEST_F(Ode, TakesAShorterLastStepButNoneForRounding) {
  EXPECT_THAT(run({"ode", "y' = 3*t^2", "--init=y=-1", "--from=-1", "--until=2", "--dt=0.8", "--csv"}),
              HasSubstr("\n1.400000000,2.744000000\n2.000000000,8.00000000"));
  EXPECT_THAT(run({"ode", "y' = 1000", "--init=y=0", "--until=1", "--dt=1/1000", "--csv"}),
              EndsWith("\n0.999000000,999.000000000\n1.000000000,1000.000000000\n"));
}

TEST_F(Ode, ErrorsFallByTwoToTheOrderWithOrWithoutTheExactSolution) {
  for (const auto& [method, ratio] :
       {std::pair{"euler", 2}, {"symplectic", 2}, {"midpoint", 4}, {"verlet", 4}, {"rk4", 16}}) {
    Arguments arguments{"ode",      "v' = -x",       "x' = v",       "--init=x=0,v=1", "--until=5",
                        "--dt=0.5", "--convergence", "--halvings=4", "--method",       method};
    EXPECT_NEAR(last_number(arguments, "ratio"), ratio, 0.15 * ratio) << method;
    arguments.insert(arguments.end(), {"--exact", "x = sin(t), v = cos(max(t, 0))"});
    EXPECT_NEAR(last_number(arguments, "ratio"), ratio, 0.15 * ratio) << method;
  }
  EXPECT_NEAR(last_number({"ode", "a' = a", "b' = 0", "--init=3,0", "--until=1", "--dt=1", "--method=euler",
                           "--exact=a=3*e^t,b=1"},
                          "error"),
              std::hypot(3 * std::exp(1) - 6, 1), 1e-8);
}

TEST_F(Ode, SymplecticMovesVelocitiesFirstInAnyOrderOfEquations) {
  EXPECT_THAT(run({"ode", "v' = -10", "x' = v", "--init=x=0,v=0", "--until=1", "--dt=1", "--method=symplectic"}),
              AllOf(StartsWith("positions: x; velocities: v\n"), EndsWith("-10.000000000  -10.000000000\n")));
}

TEST_F(Ode, AFailurePrintsNoNumbersAndWritesNoPlot) {
  for (const auto& [equation, cause] : {std::pair{"y' = y^2", "overflow"},
                                        {"y' = 1000000000", "overflow: y"},
                                        {"y' = 1 / (t - 1)", "column 8"},
                                        {"y' = sqrt(2 - t)", "from t = 2"}}) {
    Process& process = start({"ode", equation, "--init=y=1", "--until=4", "--dt=0.25", "--plot=plot.svg"});
    EXPECT_EQ(process.status(), 2);
    EXPECT_THAT(process.errors(), HasSubstr(cause));
    EXPECT_EQ(process.output(), "");
    EXPECT_FALSE(std::filesystem::exists(path("plot.svg")));
  }
}

TEST_F(Ode, MistakesAreNamed) {
  for (auto [arguments, cause] : std::vector<std::pair<Arguments, std::string>>{
           {{"speed' = -sped", "--init=speed=1"}, "column 11"},
           {{"y = -y", "--init=y=1"}, "an apostrophe"},
           {{"y'' = -y", "--init=y=1"}, "only first derivatives"},
           {{"y' = 1", "y' = 2", "--init=y=1"}, "y has an equation already"},
           {{"y' = 1", "z' = 2", "--init=y=1"}, "nothing for z"},
           {{"y' = 1", "--init=y=1,w=2"}, "The variables are: y"},
           {{"y' = 1", "--init=y=1", "--method=rk5"}, "verlet, rk4"},
           {{"y' = 1", "--init=y=1", "--method=verlet"}, "an even number of equations"},
           {{"y' = 1", "--init=y=1", "--dt=0"}, "--dt must be from 0.000001"},
           {{"y' = 1", "--init=y=1", "--dt=0.000002"}, "50000000 steps"},
           {{"y' = 1", "--init=y=1", "--from=100"}, "--until must be after"}}) {
    arguments.insert(arguments.begin(), {"ode", "--until=100"});
    EXPECT_THAT(refusal(arguments), HasSubstr(cause));
  }
}

TEST_F(Ode, APlotHasEveryCurveAndStaysSmall) {
  run({"ode", "x' = v", "v' = -x", "--init=1,0", "--until=100", "--dt=0.002", "--method=symplectic", "--every=50000",
       "--exact=cos(t),-sin(t)", "--plot=plot.svg"});
  const std::string svg = read("plot.svg");
  EXPECT_THAT(svg,
              AllOf(StartsWith("<svg "), HasSubstr(">v</text>"), HasSubstr(">x exact</text>"), EndsWith("</svg>\n")));
  EXPECT_LT(svg.size(), 150'000U);
}

}  // namespace
}  // namespace pawl::test
